op: lp_pool2d
mappings:
  - source: torch.nn.LPPool2d
    target: mindspore.nn.LPPool2d
    include: _lp_pool_class.yaml
  - source: torch.nn.functional.lp_pool2d
    target: mindspore.ops.lp_pool2d
    include: _lp_pool.yaml
include: _batched.yaml
