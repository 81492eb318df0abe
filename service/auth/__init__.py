"""Who is calling, in what role, and how often they may."""
