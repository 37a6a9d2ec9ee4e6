.PHONY: corpus corpus-update

# Adds a case to tests/corpus. Without ARGS, it says how.
corpus: build
	@$(TS) tools/corpus.ts $(ARGS)

# Rewrites each case's expected lines, and prints those that changed. Text that is newly asked for needs OCR.
corpus-update: build
	@$(TS) tools/corpus.ts update
