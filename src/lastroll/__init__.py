"""Last Roll: two one-page roleplaying games, played from phones and a big screen."""
