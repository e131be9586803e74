// Times CombBLAS's A * A, by each of its methods. Usage: mpirun -n A_SQUARE bench_combblas FILE.mtx
#include <CombBLAS/CombBLAS.h>

#include <cstdio>

// Its headers use these, and leave them to the program.
int cblas_splits = 1;

int main(int argc, char** argv) {
  using Block = combblas::SpDCCols<int64_t, double>;
  using Matrix = combblas::SpParMat<int64_t, double, Block>;
  using Ring = combblas::PlusTimesSRing<double, double>;
  constexpr int kRuns = 3;
  int provided = 0, rank = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (argc != 2) MPI_Abort(MPI_COMM_WORLD, 2);
  {
    Matrix a(MPI_COMM_WORLD);
    a.ParallelReadMM(argv[1], /*onebased=*/true, combblas::maximum<double>());
    Matrix b(a);  // it refuses one matrix as both factors
    for (const bool is_double_buffered : {false, true}) {
      double best = INFINITY, sum = 0;
      for (int run = 0; run < kRuns; run++) {
        MPI_Barrier(MPI_COMM_WORLD);
        const double start = MPI_Wtime();
        const Matrix c = is_double_buffered ? combblas::Mult_AnXBn_DoubleBuff<Ring, double, Block>(a, b)
                                            : combblas::Mult_AnXBn_Synch<Ring, double, Block>(a, b);
        MPI_Barrier(MPI_COMM_WORLD);
        best = std::min(best, 1000 * (MPI_Wtime() - start));
        sum = c.Reduce(combblas::Row, std::plus<double>(), 0.0).Reduce(std::plus<double>(), 0.0);
      }
      if (rank == 0) std::printf("A*A %s %.2f ms sum %.0f\n", is_double_buffered ? "DoubleBuff" : "Synch", best, sum);
    }
  }
  return MPI_Finalize();
}
