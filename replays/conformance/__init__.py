"""The conformance suite: what every game must do, checked over random play. `suite.py` lists the checks."""
