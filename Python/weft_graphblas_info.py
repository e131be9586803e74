"""What NetworkX knows of the back end. It reads this on every import, so this stays outside the package."""

_SAME = """
    pagerank betweenness_centrality triangles clustering average_clustering transitivity core_number k_core
    label_propagation_communities connected_components number_connected_components is_connected node_connected_component
    weakly_connected_components number_weakly_connected_components is_weakly_connected
    number_strongly_connected_components is_strongly_connected
    has_path descendants ancestors descendants_at_distance negative_edge_cycle
"""
_IN_ANOTHER_ORDER = """
    bfs_layers strongly_connected_components shortest_path_length
    single_source_shortest_path_length single_target_shortest_path_length all_pairs_shortest_path_length
    dijkstra_path_length single_source_dijkstra_path_length multi_source_dijkstra_path_length
    all_pairs_dijkstra_path_length
    bellman_ford_path_length single_source_bellman_ford_path_length all_pairs_bellman_ford_path_length
"""
_ANOTHER_PATH = """
    shortest_path single_source_shortest_path dijkstra_path single_source_dijkstra single_source_dijkstra_path
    bellman_ford_path single_source_bellman_ford single_source_bellman_ford_path
"""


def backend_info() -> dict[str, object]:
    functions: dict[str, dict[str, str]] = {name: {} for name in _SAME.split()}
    for names, note in (
        (_IN_ANOTHER_ORDER, "Results that tie may come in another order."),
        (_ANOTHER_PATH, "Of equally short paths, it may choose another."),
    ):
        functions |= {name: {"additional_docs": note} for name in names.split()}
    return {
        "backend_name": "weft",
        "project": "weft-graphblas",
        "package": "weft_graphblas",
        "short_summary": "Compiled graph algorithms, on every core.",
        "functions": functions,
    }
