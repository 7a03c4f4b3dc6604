include: [_adaptive.yaml, _sum_overflow.yaml]
oracle: adaptive_avg_pool
