"""Children in swim rings, round a tub that is also the box."""
