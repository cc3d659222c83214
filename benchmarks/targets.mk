.PHONY: bench-growth

bench-growth: $(VENV)/.test
	@$(BIN)/python -m benchmarks.growth $(ARGS)
