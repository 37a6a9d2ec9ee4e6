.PHONY: pictures-match

pictures: pictures-match

# The picture in docs/matching.md, from a real window. Linux only.
pictures-match: build
	$(PRIVATELY) $(TS) tools/match-picture.ts
