"""The six animals in their swim rings. Each is modelled at scale 1, and faces -y."""
