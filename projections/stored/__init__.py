"""The tables beside the log. Each write keeps them current, and the log alone can make them again."""
