"""The edge: HTTP, access, the command line and the pages. It adds only access and I/O to the folders below."""
