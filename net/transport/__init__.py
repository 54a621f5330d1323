"""The real network: TCP links and mDNS."""
