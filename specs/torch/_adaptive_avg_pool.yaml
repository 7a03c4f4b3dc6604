include: [_adaptive.yaml, _sum_overflow.yaml]
oracle: adaptive_avg_pool
features:
  # For a single window, PyTorch takes a mean over the last axes, whatever comes before them.
  plain_mean: dims > 1 and rank >= (dims if is_int(output_size) else dims + 1) and all(outputs == 1)
refuses:
  rank: rank not in (dims + 1, dims + 2) and not plain_mean
