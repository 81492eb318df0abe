"""What every game shares: the ruleset protocol, referee, dealer, notation and table view."""
