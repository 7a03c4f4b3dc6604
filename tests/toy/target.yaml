title: Toy
about: A small NumPy library that misbehaves on request.
worker: ["{python}", "{specs}/worker.py", "{workers}"]
install: "{python} -m pip install toy"
backward: false
