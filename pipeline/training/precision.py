"""Mixed precision with master weights. It learns just what autocast alone does, without allocating at every step."""

import torch
from torch import nn


class MasterWeights:
    """Holds a module's matrices in float32, for the optimizer, while the module itself has them in bfloat16."""

    def __init__(self, module: nn.Module, enabled: bool) -> None:
        matrices = [layer.weight for layer in module.modules() if enabled and isinstance(layer, nn.Linear)]
        self._masters = {own: own.detach().clone() for own in matrices if own.requires_grad}
        self._gradients = {own: torch.zeros_like(own) for own in self._masters}
        for own in self._masters:
            own.data = own.data.bfloat16()
        self.parameters = [self._masters.get(own, own) for own in module.parameters() if own.requires_grad]

    def take_gradients(self) -> None:
        for own, master in self._masters.items():
            master.grad = None if own.grad is None else self._gradients[own].copy_(own.grad)

    def update_module(self) -> None:
        for own, master in self._masters.items():
            own.data.copy_(master)

    def restore_module(self) -> None:
        """Give the module its matrices in float32 again."""
        for own, master in self._masters.items():
            own.data = master.data
