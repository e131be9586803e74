// SciPy's save_npz and load_npz: a zip file of NumPy arrays. Weft adds the vertices' names, as row_names and perhaps
// column_names: bytes of UTF-8, with a zero after each name. It also adds the numbers first_vertex and bipartite.
#pragma once

#include "archive.hpp"
#include "graph_file.hpp"

// The arrays go by their names without ".npy". The formats are csr, csc, coo, bsr and dia.
GraphFile read_npz(const Members& arrays, const std::string& path, const InputOptions& options);

std::string npz_bytes(const Matrix& matrix, const Vertices& vertices);
