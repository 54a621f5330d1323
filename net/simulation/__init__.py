"""The real core on a simulated clock, network and disk. One seed decides everything that happens."""
