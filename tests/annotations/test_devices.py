import pytest
import torch

from annotations.devices import NO_BFLOAT16, pick_device, uses_bfloat16


@pytest.mark.skipif(torch.cuda.is_available(), reason="it needs a torch that fails on CUDA")
def test_a_card_that_torch_cannot_use_gives_way_to_the_cpu(monkeypatch, capsys):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert pick_device.__wrapped__().type == "cpu"
    assert "Using the CPU, as PyTorch can't use this GPU" in capsys.readouterr().err


def test_bfloat16_needs_the_instructions_and_can_be_turned_off(monkeypatch):
    cpu = torch.device("cpu")
    monkeypatch.delenv(NO_BFLOAT16, raising=False)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_f": True, "avx512_bf16": False})
    assert not uses_bfloat16(cpu)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": True})
    assert uses_bfloat16(cpu)
    monkeypatch.setenv(NO_BFLOAT16, "1")
    assert not uses_bfloat16(cpu)
