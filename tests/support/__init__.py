"""What the tests share: reference figures, random games and a brute force."""
