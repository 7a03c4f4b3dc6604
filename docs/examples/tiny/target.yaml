title: Tiny
about: An example of a target of your own.
worker: ["{python}", "{specs}/worker.py"]
backward: false
