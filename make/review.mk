.PHONY: pictures-review pictures-map

# The pictures in docs/review.md and docs/diff.md, from real windows. Linux only; needs chromium.
pictures-review: build
	$(TS) tools/review-picture.ts

# The picture in docs/exploring.md, likewise.
pictures-map: build
	$(TS) tools/map-picture.ts
