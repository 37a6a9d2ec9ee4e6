.PHONY: pictures-review pictures-map

# The picture in docs/review.md, from real windows. Linux only; needs chromium.
pictures-review: build
	$(TS) tools/review-picture.ts

# The picture in docs/exploring.md, likewise.
pictures-map: build
	$(TS) tools/map-picture.ts
