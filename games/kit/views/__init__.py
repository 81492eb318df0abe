"""What frontends draw: the table view, the parts of typed boards, and forms for card faces."""
