"""The back end against NetworkX itself, on random graphs and on NetworkX's own tests."""

import copy
import os
import pickle
import random
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from weft_graphblas import Matrix
from weft_graphblas.networkx import Graph, backend
from weft_graphblas_info import backend_info

COVERED = set(backend_info()["functions"])
THEIR_TESTS = """
    link_analysis.tests.test_pagerank centrality.tests.test_betweenness_centrality tests.test_cluster tests.test_core
    community.tests.test_label_propagation components.tests.test_connected components.tests.test_weakly_connected
    components.tests.test_strongly_connected shortest_paths.tests.test_generic shortest_paths.tests.test_unweighted
    shortest_paths.tests.test_weighted traversal.tests.test_bfs tests.test_dag
""".split()


@st.composite
def graphs(draw, weights=((1, 2, 3), (0.5, 1.25, 2.0))):
    rng = random.Random(draw(st.integers()))
    G = draw(st.sampled_from([nx.Graph, nx.Graph, nx.DiGraph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]))()
    n, loops, choices = draw(st.integers(1, 25)), draw(st.booleans()), draw(st.sampled_from(weights))
    nodes = draw(st.sampled_from([list(range(n)), rng.sample(range(n), n), [(k, "x") for k in range(n)]]))
    G.add_nodes_from(nodes)
    for _ in range(int(n * draw(st.sampled_from([0, 0.7, 1.5, 5])))):
        u, v = rng.choice(nodes), rng.choice(nodes)
        if loops or u != v:
            G.add_edge(u, v, **({"weight": rng.choice(choices)} if rng.random() < 0.9 else {}))
    return G


def outcome(name, G, *args, **kwargs):
    function = getattr(nx, name, None) or getattr(nx.community, name)
    try:
        result = function(G, *args, **kwargs)
        return list(result) if hasattr(result, "__next__") or name.endswith("communities") else result
    except (nx.NetworkXException, ZeroDivisionError) as error:
        return type(error)


def assert_agrees(name, G, *args, form=lambda result: result, **kwargs):
    theirs, ours = (outcome(name, G, *args, backend=which, **kwargs) for which in ("networkx", "weft"))
    assert ours is theirs if isinstance(theirs, type) else form(ours) == form(theirs), name


class Rounded:
    def __init__(self, result):
        self.result = result

    def __eq__(self, other):
        return self.result == pytest.approx(other.result, nan_ok=True)

    def __repr__(self):
        return repr(self.result)


def as_sets(groups):
    return set(map(frozenset, groups))


def test_networkx_is_told_of_every_function():
    assert COVERED == {name for name in vars(backend) if "convert" not in name and not name.endswith("_run")}
    assert all("weft" in (getattr(nx, name, None) or getattr(nx.community, name)).backends for name in COVERED)


@given(graphs(), st.sampled_from([None, "weight"]), st.booleans(), st.booleans())
def test_scores(G, weight, flag, other_flag):
    nodes = list(G)
    some = {node: 1 + place for place, node in enumerate(nodes[::2])}
    assert_agrees("pagerank", G, weight=weight, form=Rounded)
    assert_agrees(
        "pagerank", G, 0.7, some, 20, 1e-3, {nodes[0]: 2}, weight, {nodes[-1]: 3} if flag else None, form=Rounded
    )
    assert_agrees("pagerank", G, max_iter=2, tol=1e-12, form=Rounded)
    for k in (None, 1, (len(G) + 1) // 2):
        assert_agrees("betweenness_centrality", G, k, flag, weight, other_flag, seed=5, form=Rounded)
    for chosen in (None, nodes[0], [*nodes[::-2], "stranger"]):
        assert_agrees("clustering", G, chosen, weight, form=Rounded)
        if not G.is_multigraph():
            assert_agrees("triangles", G, chosen)
    assert_agrees("average_clustering", G, weight=weight, count_zeros=flag, form=Rounded)
    assert_agrees("transitivity", G, form=Rounded)
    assert_agrees("core_number", G)
    assert_agrees("k_core", G, 2 if flag else None, form=nx.to_dict_of_dicts)


@given(graphs())
def test_groups(G):
    for kind in ("", "weakly_", "strongly_"):
        assert_agrees(f"{kind}connected_components", G, form=as_sets if kind == "strongly_" else list)
        assert_agrees(f"number_{kind}connected_components", G)
        assert_agrees(f"is_{kind}connected", G)
    assert_agrees("node_connected_component", G, list(G)[-1])
    if not G.is_multigraph():
        assert_agrees("label_propagation_communities", G, form=list)
    if G.is_directed():
        place = {node: k for k, part in enumerate(nx.strongly_connected_components(G, backend="weft")) for node in part}
        assert all(place[u] >= place[v] for u, v in G.edges())


@given(graphs(), st.sampled_from([None, 0, 1, 2.5]))
def test_searches(G, cutoff):
    source, target = list(G)[0], list(G)[-1]
    for name in ("single_source_shortest_path_length", "single_target_shortest_path_length"):
        assert_agrees(name, G, source, cutoff, form=lambda lengths: (lengths, list(lengths.values())))
        assert_agrees(name, G, "stranger")
    assert_agrees("all_pairs_shortest_path_length", G, cutoff)
    for name in ("descendants", "ancestors"):
        assert_agrees(name, G, source)
        assert_agrees(name, G, "stranger")
    assert_agrees("bfs_layers", G, [source, target], form=lambda layers: list(map(set, layers)))
    assert_agrees("descendants_at_distance", G, source, 2)
    assert_agrees("has_path", G, source, target)


def lengths_along(G, weight, source):
    """Checks that paths are paths, and keeps what does not depend on how ties are broken."""

    def form(paths):
        paths = paths if isinstance(paths, dict) else {paths[-1]: paths}
        assert all(nx.is_path(G, path) and {path[0], path[-1]} == {source, end} for end, path in paths.items())
        step = lambda u, v: min(edge.get(weight, 1) for edge in (G[u][v].values() if G.is_multigraph() else [G[u][v]]))  # noqa: E731
        return {end: sum(map(step, path, path[1:])) for end, path in paths.items()}

    return form


@given(graphs(((0, 1, 3), (0.5, 1.25, 2.0))), st.sampled_from([None, 0, 1, 2.5]), st.sampled_from([None, "weight"]))
def test_shortest_paths(G, cutoff, weight):
    source, target = list(G)[0], list(G)[-1]
    along = lengths_along(G, weight, source)
    assert_agrees("single_source_dijkstra_path_length", G, source, cutoff, weight, form=lambda d: (d, list(d.values())))
    assert_agrees("multi_source_dijkstra_path_length", G, {source, target}, cutoff, weight)
    assert_agrees("all_pairs_dijkstra_path_length", G, cutoff, weight)
    assert_agrees("single_source_dijkstra_path", G, source, cutoff, weight, form=along)
    assert_agrees(
        "single_source_dijkstra", G, source, target, cutoff, weight, form=lambda found: (found[0], along(found[1]))
    )
    assert_agrees("single_source_shortest_path", G, source, cutoff, form=lengths_along(G, None, source))
    for ends in ((source, None), (None, source), (source, target), (source, "stranger"), ("stranger", source)):
        for method in ("dijkstra", "bellman-ford"):
            assert_agrees("shortest_path_length", G, *ends, weight, method)
            assert_agrees("shortest_path", G, *ends, weight, method, form=along)


@given(graphs(((-1, 2, 3, 4, 5), (-0.5, 1.25, 2.0))))
def test_negative_weights(G):
    source, target = list(G)[0], list(G)[-1]
    along = lengths_along(G, "weight", source)
    assert_agrees("negative_edge_cycle", G)
    if nx.negative_edge_cycle(G) and nx.number_of_selfloops(G):
        return  # NetworkX refuses a negative self-loop even out of reach
    assert_agrees("single_source_bellman_ford_path_length", G, source)
    assert_agrees("all_pairs_bellman_ford_path_length", G)
    assert_agrees("bellman_ford_path_length", G, source, target)
    assert_agrees("bellman_ford_path", G, source, target, form=along)
    assert_agrees("single_source_bellman_ford_path", G, source, form=along)


def test_integer_weights_give_integers():
    lengths = nx.single_source_dijkstra_path_length(nx.karate_club_graph(), 0, backend="weft")
    assert type(lengths) is dict and set(map(type, lengths.values())) == {int}


@pytest.mark.parametrize("weight", [None, "three", 2**70, 2**53 + 1, float("inf"), -1])
def test_weights_that_it_cannot_serve_are_left_to_networkx(weight):
    G = nx.circulant_graph(300, [1, 2], nx.DiGraph)
    G.remove_edges_from(list(G.in_edges(0)) + list(G.in_edges(1)))
    G.add_edge(0, 1, weight=weight)
    with pytest.raises(NotImplementedError):
        nx.single_source_dijkstra_path_length(G, 0, backend="weft")
    if weight != "three":
        with nx.config.backend_priority(algos=["weft"]):
            chosen = nx.single_source_dijkstra_path_length(G, 0)
        assert chosen == nx.single_source_dijkstra_path_length(G, 0, backend="networkx")


def test_it_is_chosen_only_where_converting_pays(monkeypatch):
    converted = []
    monkeypatch.setattr(backend, "convert_from_nx", lambda G, **_: converted.append(G) or Graph(G))
    small, thin, large = nx.path_graph(5), nx.path_graph(500, nx.DiGraph), nx.complete_graph(200)
    with nx.config.backend_priority(algos=["weft"]):
        nx.pagerank(small), nx.transitive_closure_dag(nx.gn_graph(300, seed=1)), nx.closeness_centrality(thin)
        nx.has_path(large, 0, 3), nx.descendants(large, 0), nx.descendants(large, 1)
        assert converted == []
        nx.is_connected(large), nx.pagerank(large), nx.pagerank(thin)
        assert converted[0] is large and converted[-1] is thin


def test_a_view_follows_the_graph_behind_it():
    G = nx.path_graph(6)
    view = G.subgraph(range(5))
    assert nx.number_connected_components(view, backend="weft") == 1
    G.remove_edge(0, 1)
    assert nx.number_connected_components(view, backend="weft") == 2


def test_betweenness_takes_numpys_generators_and_declines_lost_weights():
    G = nx.karate_club_graph()
    ours, theirs = (
        nx.betweenness_centrality(G, 5, seed=np.random.RandomState(0), backend=b) for b in ("weft", "networkx")
    )
    assert ours == pytest.approx(theirs)
    G.add_edge(0, 1, weight=1e-20)
    with pytest.raises(NotImplementedError):
        nx.betweenness_centrality(G, weight="weight", backend="weft")


def test_a_path_is_traced_past_a_cycle_that_rounds_below_zero():
    G = nx.DiGraph()
    G.add_weighted_edges_from([(0, 1, 0.1), (1, 2, 0.7), (2, 1, -0.7), (2, 3, 1)])
    assert nx.single_source_bellman_ford_path(G, 0, backend="weft")[3] == [0, 1, 2, 3]


def test_a_graph_may_change_and_be_copied_after_a_call():
    G = nx.path_graph(4)
    assert nx.shortest_path_length(G, 0, 3, backend="weft") == 3
    copies = [copy.deepcopy(G), pickle.loads(pickle.dumps(G))]
    G.add_edge(0, 3)
    assert [nx.shortest_path_length(H, 0, 3, backend="weft") for H in (G, *copies)] == [1, 3, 3]


def test_a_matrix_serves_as_a_graph():
    G = nx.les_miserables_graph()
    M = Matrix(nx.to_scipy_sparse_array(G)).with_names(G)
    ours = Graph.from_matrix(M.select("i < j"), directed=False)
    assert nx.pagerank(ours) == pytest.approx(nx.pagerank(G))
    assert nx.single_source_dijkstra_path_length(ours, "Javert") == nx.single_source_dijkstra_path_length(G, "Javert")
    assert nx.utils.graphs_equal(nx.k_core(ours), nx.k_core(G)) and nx.utils.graphs_equal(ours.to_networkx(), G)


def test_betweenness_counts_more_paths_than_a_double_holds():
    # A chain of 1,100 diamonds, in which every path from the first vertex passes each joint that it reaches.
    joints = 3 * np.arange(1100)
    rows, columns = np.r_[joints, joints, joints + 1, joints + 2], np.r_[joints + 1, joints + 2, joints + 3, joints + 3]
    G = Graph.from_matrix(Matrix.from_coo(rows, columns, 1, (3301, 3301)))
    assert nx.betweenness_centrality(G, normalized=False)[1650] == pytest.approx(1650 * 1650)


def test_networkxs_own_tests_pass(tmp_path):
    settings = {
        "NETWORKX_TEST_BACKEND": "weft",
        "NETWORKX_FALLBACK_TO_NX": "1",
        "PYTHONPATH": os.pathsep.join([str(Path(__file__).parent), os.environ.get("PYTHONPATH", "")]),
    }
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-p", "served", "--junitxml=report.xml"]
    modules = [f"networkx.algorithms.{name}" for name in THEIR_TESTS]
    done = subprocess.run(
        [*command, "--pyargs", *modules], cwd=tmp_path, env=os.environ | settings, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-8000:]
    counts = ElementTree.parse(tmp_path / "report.xml").getroot()[0].attrib
    assert int(counts["tests"]) > 350 and counts["skipped"] == "0"
    assert set((tmp_path / "served.txt").read_text().split()) == COVERED
