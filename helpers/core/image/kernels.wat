;; The per-pixel loops of PNG coding and comparison, in WebAssembly SIMD.
;; Arguments are byte addresses. Loops may read and write up to 16 bytes past a row; callers leave that room.
(module
  (memory (export "memory") 1)

  ;; Undoes one row's PNG filter and widens it to RGBA.
  ;; $step is 3 for RGB and 4 for RGBA; $above is the previous output row.
  ;; Channels never mix, so for RGB the fourth lane may hold anything until it is forced opaque.
  (func (export "unfilterRow")
    (param $filter i32) (param $in i32) (param $above i32) (param $out i32) (param $width i32) (param $step i32)
    (local $end i32) (local $opaque v128) (local $widen v128) (local $keepAbove v128) (local $four v128)
    (local $left v128) (local $up v128) (local $corner v128) (local $guess v128)
    (local $toLeft v128) (local $toUp v128) (local $toCorner v128) (local $channels v128)
    (local.set $end (i32.add (local.get $out) (i32.shl (local.get $width) (i32.const 2))))
    (local.set $widen (v128.const i8x16 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15))
    (local.set $channels (v128.const i16x8 -1 -1 -1 -1 0 0 0 0))
    (if (i32.eq (local.get $step) (i32.const 3)) (then
      (local.set $channels (v128.const i16x8 -1 -1 -1 0 0 0 0 0))
      (local.set $widen (v128.const i8x16 0 1 2 16 3 4 5 16 6 7 8 16 9 10 11 16))
      (local.set $opaque (i32x4.splat (i32.const 0xff000000)))))

    ;; None, Sub and Up go four pixels at a time; Sub is a running sum.
    (if (i32.le_u (local.get $filter) (i32.const 2)) (then
      (local.set $keepAbove (i32x4.splat (i32.sub (i32.const 0) (i32.eq (local.get $filter) (i32.const 2)))))
      (loop $pixels
        (local.set $four (i8x16.swizzle (v128.load (local.get $in)) (local.get $widen)))
        (if (i32.eq (local.get $filter) (i32.const 1))
          (then
            (local.set $four (i8x16.add (local.get $four)
              (i8x16.shuffle 16 16 16 16 0 1 2 3 4 5 6 7 8 9 10 11 (local.get $four) (v128.const i64x2 0 0))))
            (local.set $four (i8x16.add (local.get $four)
              (i8x16.shuffle 16 16 16 16 16 16 16 16 0 1 2 3 4 5 6 7 (local.get $four) (v128.const i64x2 0 0))))
            (local.set $four (i8x16.add (local.get $four) (local.get $left)))
            (local.set $left
              (i8x16.shuffle 12 13 14 15 12 13 14 15 12 13 14 15 12 13 14 15 (local.get $four) (local.get $four))))
          (else
            (local.set $four
              (i8x16.add (local.get $four) (v128.and (v128.load (local.get $above)) (local.get $keepAbove))))))
        (v128.store (local.get $out) (v128.or (local.get $four) (local.get $opaque)))
        (local.set $in (i32.add (local.get $in) (i32.shl (local.get $step) (i32.const 2))))
        (local.set $above (i32.add (local.get $above) (i32.const 16)))
        (local.set $out (i32.add (local.get $out) (i32.const 16)))
        (br_if $pixels (i32.lt_u (local.get $out) (local.get $end))))
      (return)))

    ;; Average and Paeth need the finished pixel to the left, so they go one at a time, in 16-bit lanes.
    (loop $pixel
      ;; Where the left and corner pixels agree, Paeth predicts the pixel above. With nothing to add they agree
      ;; again, so a run of zeros is a copy of the row above. Most of a screenshot is such runs.
      (if (i32.eq (local.get $filter) (i32.const 4)) (then
        (if (i32.eqz (v128.any_true (v128.or
              (v128.load (local.get $in))
              (v128.and (v128.xor (local.get $left) (local.get $corner)) (local.get $channels)))))
          (then
            (loop $run
              (v128.store (local.get $out) (v128.or (v128.load (local.get $above)) (local.get $opaque)))
              (local.set $in (i32.add (local.get $in) (i32.shl (local.get $step) (i32.const 2))))
              (local.set $above (i32.add (local.get $above) (i32.const 16)))
              (local.set $out (i32.add (local.get $out) (i32.const 16)))
              (if (i32.ge_u (local.get $out) (local.get $end)) (then (return)))
              (br_if $run (i32.eqz (v128.any_true (v128.load (local.get $in))))))
            (local.set $corner (i16x8.extend_low_i8x16_u (v128.load32_zero (i32.sub (local.get $above) (i32.const 4)))))
            (local.set $left (local.get $corner))))))
      (local.set $up (i16x8.extend_low_i8x16_u (v128.load32_zero (local.get $above))))
      (if (i32.eq (local.get $filter) (i32.const 3))
        (then (local.set $guess (i16x8.shr_u (i16x8.add (local.get $left) (local.get $up)) (i32.const 1))))
        (else
          (local.set $toLeft (i16x8.sub (local.get $up) (local.get $corner)))
          (local.set $toUp (i16x8.sub (local.get $left) (local.get $corner)))
          (local.set $toCorner (i16x8.abs (i16x8.add (local.get $toLeft) (local.get $toUp))))
          (local.set $toLeft (i16x8.abs (local.get $toLeft)))
          (local.set $toUp (i16x8.abs (local.get $toUp)))
          (local.set $guess (v128.bitselect
            (v128.bitselect (local.get $corner) (local.get $up) (i16x8.gt_s (local.get $toUp) (local.get $toCorner)))
            (local.get $left)
            (i16x8.gt_s (local.get $toLeft) (i16x8.min_s (local.get $toUp) (local.get $toCorner)))))))
      ;; Adding bytewise wraps each channel and leaves the lanes' high bytes at zero.
      (local.set $left (i8x16.add (local.get $guess) (i16x8.extend_low_i8x16_u (v128.load32_zero (local.get $in)))))
      (local.set $corner (local.get $up))
      (v128.store32_lane 0 (local.get $out)
        (v128.or (i8x16.narrow_i16x8_u (local.get $left) (local.get $left)) (local.get $opaque)))
      (local.set $in (i32.add (local.get $in) (local.get $step)))
      (local.set $above (i32.add (local.get $above) (i32.const 4)))
      (local.set $out (i32.add (local.get $out) (i32.const 4)))
      (br_if $pixel (i32.lt_u (local.get $out) (local.get $end)))))

  ;; PNG's Up filter: each byte less the one above it.
  (func (export "filterRowUp") (param $row i32) (param $above i32) (param $out i32) (param $length i32)
    (local $at i32)
    (loop $bytes
      (v128.store (i32.add (local.get $out) (local.get $at))
        (i8x16.sub
          (v128.load (i32.add (local.get $row) (local.get $at)))
          (v128.load (i32.add (local.get $above) (local.get $at)))))
      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br_if $bytes (i32.lt_u (local.get $at) (local.get $length)))))

  ;; One row of $width pixels, each the mean of four in two rows. One mean rounds down and the other up, so there is no drift.
  (func (export "halveRows") (param $upper i32) (param $lower i32) (param $out i32) (param $width i32)
    (local $end i32) (local $columns v128)
    (local.set $end (i32.add (local.get $out) (i32.shl (local.get $width) (i32.const 2))))
    (loop $pixels
      (local.set $columns (v128.not (i8x16.avgr_u
        (v128.not (v128.load (local.get $upper))) (v128.not (v128.load (local.get $lower))))))
      (v128.store64_lane 0 (local.get $out) (i8x16.avgr_u
        (i8x16.shuffle 0 1 2 3 8 9 10 11 0 1 2 3 8 9 10 11 (local.get $columns) (local.get $columns))
        (i8x16.shuffle 4 5 6 7 12 13 14 15 4 5 6 7 12 13 14 15 (local.get $columns) (local.get $columns))))
      (local.set $upper (i32.add (local.get $upper) (i32.const 16)))
      (local.set $lower (i32.add (local.get $lower) (i32.const 16)))
      (local.set $out (i32.add (local.get $out) (i32.const 8)))
      (br_if $pixels (i32.lt_u (local.get $out) (local.get $end)))))

  ;; Turns X11's BGRX into opaque RGBA, in place.
  (func (export "bgrxToRgba") (param $at i32) (param $length i32)
    (local $end i32)
    (local.set $end (i32.add (local.get $at) (local.get $length)))
    (loop $pixels
      (v128.store (local.get $at)
        (v128.or
          (i8x16.swizzle (v128.load (local.get $at)) (v128.const i8x16 2 1 0 3 6 5 4 7 10 9 8 11 14 13 12 15))
          (i32x4.splat (i32.const 0xff000000))))
      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br_if $pixels (i32.lt_u (local.get $at) (local.get $end))))))
