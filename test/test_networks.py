"""The planners that need PyTorch."""

import pytest

from bench import hierarchies

torch = pytest.importorskip("torch", reason="'make fun' installs PyTorch")
FeudalNetwork = pytest.importorskip("hrl_control.planners.neural.networks").FeudalNetwork


def test_fun_takes_whole_trials_as_it_takes_single_steps():
    torch.manual_seed(0)
    network, inputs, memory = FeudalNetwork(5, 3, 8, horizon=3), torch.rand(12, 2, 5), {}
    steps = [network(each[None], memory) for each in inputs]
    for whole, parts in zip(network(inputs, {}), zip(*steps, strict=True), strict=True):
        assert torch.allclose(whole, torch.cat(parts), atol=1e-5)


def test_funs_worker_sends_no_gradient_to_its_manager():
    network = FeudalNetwork(5, 3, 8, horizon=3)
    network(torch.rand(6, 1, 5), {}).logits.sum().backward()
    assert network.manager.weight_ih_l0.grad is None
    assert network.worker.weight_ih_l0.grad.any()


def test_the_networks_solve_a_sparse_maze():
    figures = hierarchies.sparse_maze(0)
    assert (
        figures["steps without exploration, fun"]
        == figures["steps without exploration, lstm"]
        == 12
    )
