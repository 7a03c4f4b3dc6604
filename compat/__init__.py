"""opparity: runs PyTorch calls on another framework and reports where they differ."""
