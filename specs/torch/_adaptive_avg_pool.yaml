include: _adaptive.yaml
oracle: adaptive_avg_pool
