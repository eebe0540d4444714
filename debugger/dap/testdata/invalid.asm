        first
        second
