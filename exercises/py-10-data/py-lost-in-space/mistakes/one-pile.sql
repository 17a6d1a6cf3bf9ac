SELECT thing, COUNT(*) FROM lost WHERE collected = 'no';
