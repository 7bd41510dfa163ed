"""What a game supplies, and what all games share: chance, components, records, statistics."""
