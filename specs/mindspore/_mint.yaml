# mindspore.mint takes PyTorch's arguments as they are.
unavailable:
  no-cpu-kernel:
    devices: CPU
    note: It has no CPU kernel.
