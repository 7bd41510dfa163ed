"""What a game supplies, and what all games share: randomness, components, records, statistics."""
