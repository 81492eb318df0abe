"""The edge: HTTP, access, the command line and the pages. It adds only access and I/O to the folders below."""

import os

# The models' sums are too small to share out: more threads would only spin, and add them up in another order.
# numpy reads this when it is first imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
