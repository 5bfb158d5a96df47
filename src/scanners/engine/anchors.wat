;; The pass over the bytes, for anchors.ts, which fills the memory and says what lies where.
;; `node scripts/compile-wasm.js` turns this file into anchors.wasm.json.
(module
  (import "layout" "memory" (memory 1))
  (import "layout" "chains" (global $chains i32))
  (import "layout" "text" (global $text i32))

  ;; The table starts at address 0. A record of an anchor has these fields:
  ;;   0 the next record of its chain, or 0    4 its gram    8 which bits of the gram count
  ;;   12 its number    16 its length    20 its text in lower case

  (func $isAt (param $anchor i32) (param $at i32) (result i32)
    (local $index i32) (local $byte i32)
    (local.set $index (i32.load offset=16 (local.get $anchor)))
    (loop $bytes
      (local.set $index (i32.sub (local.get $index) (i32.const 1)))
      (local.set $byte (i32.load8_u (i32.add (local.get $at) (local.get $index))))
      (if (i32.ne
            (i32.load8_u offset=20 (i32.add (local.get $anchor) (local.get $index)))
            ;; A to Z become a to z.
            (i32.or
              (local.get $byte)
              (i32.shl (i32.lt_u (i32.sub (local.get $byte) (i32.const 0x41)) (i32.const 26)) (i32.const 5))))
        (then (return (i32.const 0))))
      (br_if $bytes (local.get $index)))
    (i32.const 1))

  ;; Writes the offset and the number of each anchor that starts at $at, and returns the new end of the output.
  (func $confirm (param $at i32) (param $out i32) (result i32)
    (local $gram i32) (local $anchor i32)
    (local.set $gram (i32.and (i32.load (local.get $at)) (i32.const 0x5f5f5f5f)))
    (local.set $anchor
      (i32.load
        (i32.add
          (global.get $chains)
          (i32.shl
            (i32.shr_u (i32.mul (i32.and (local.get $gram) (i32.const 0xffffff)) (i32.const 0x2f0b4a87)) (i32.const 20))
            (i32.const 2)))))
    (block $end
      (loop $chain
        (br_if $end (i32.eqz (local.get $anchor)))
        (if (i32.eq (i32.and (local.get $gram) (i32.load offset=8 (local.get $anchor))) (i32.load offset=4 (local.get $anchor)))
          (then
            (if (call $isAt (local.get $anchor) (local.get $at))
              (then
                (i32.store (local.get $out) (i32.sub (local.get $at) (global.get $text)))
                (i32.store offset=4 (local.get $out) (i32.load offset=12 (local.get $anchor)))
                (local.set $out (i32.add (local.get $out) (i32.const 8)))))))
        (local.set $anchor (i32.load (local.get $anchor)))
        (br $chain)))
    (local.get $out))

  ;; Looks at each address from $at up to $end, sixteen in a step. Returns the end of the output.
  (func (export "find") (param $at i32) (param $end i32) (param $out i32) (result i32)
    (local $fold v128) (local $multiplier v128) (local $slots v128) (local $entries v128)
    (local $lowBits v128) (local $highBits v128) (local $three v128) (local $wanted v128)
    (local $suspects i32) (local $suspect i32)
    (local.set $fold (i32x4.splat (i32.const 0x5f5f5f)))
    (local.set $lowBits (i32x4.splat (i32.const 0x08040201)))
    (local.set $highBits (i32x4.splat (i32.const 0x80402010)))
    (local.set $three (i8x16.splat (i32.const 3)))
    (local.set $multiplier (i32x4.splat (i32.const 0x2f0b4a87)))
    (loop $steps
      ;; Each load holds four starts, four bytes apart. Their entries in the table go to the lanes of their first bytes.
      (local.set $slots (i32x4.shr_u (i32x4.mul (v128.and (v128.load offset=0 (local.get $at)) (local.get $fold)) (local.get $multiplier)) (i32.const 15)))
      (local.set $entries (v128.load8_lane 0 (i32x4.extract_lane 0 (local.get $slots)) (local.get $entries)))
      (local.set $entries (v128.load8_lane 4 (i32x4.extract_lane 1 (local.get $slots)) (local.get $entries)))
      (local.set $entries (v128.load8_lane 8 (i32x4.extract_lane 2 (local.get $slots)) (local.get $entries)))
      (local.set $entries (v128.load8_lane 12 (i32x4.extract_lane 3 (local.get $slots)) (local.get $entries)))
      (local.set $slots (i32x4.shr_u (i32x4.mul (v128.and (v128.load offset=1 (local.get $at)) (local.get $fold)) (local.get $multiplier)) (i32.const 15)))
      (local.set $entries (v128.load8_lane 1 (i32x4.extract_lane 0 (local.get $slots)) (local.get $entries)))
      (local.set $entries (v128.load8_lane 5 (i32x4.extract_lane 1 (local.get $slots)) (local.get $entries)))
      (local.set $entries (v128.load8_lane 9 (i32x4.extract_lane 2 (local.get $slots)) (local.get $entries)))
      (local.set $entries (v128.load8_lane 13 (i32x4.extract_lane 3 (local.get $slots)) (local.get $entries)))
      (local.set $slots (i32x4.shr_u (i32x4.mul (v128.and (v128.load offset=2 (local.get $at)) (local.get $fold)) (local.get $multiplier)) (i32.const 15)))
      (local.set $entries (v128.load8_lane 2 (i32x4.extract_lane 0 (local.get $slots)) (local.get $entries)))
      (local.set $entries (v128.load8_lane 6 (i32x4.extract_lane 1 (local.get $slots)) (local.get $entries)))
      (local.set $entries (v128.load8_lane 10 (i32x4.extract_lane 2 (local.get $slots)) (local.get $entries)))
      (local.set $entries (v128.load8_lane 14 (i32x4.extract_lane 3 (local.get $slots)) (local.get $entries)))
      (local.set $slots (i32x4.shr_u (i32x4.mul (v128.and (v128.load offset=3 (local.get $at)) (local.get $fold)) (local.get $multiplier)) (i32.const 15)))
      (local.set $entries (v128.load8_lane 3 (i32x4.extract_lane 0 (local.get $slots)) (local.get $entries)))
      (local.set $entries (v128.load8_lane 7 (i32x4.extract_lane 1 (local.get $slots)) (local.get $entries)))
      (local.set $entries (v128.load8_lane 11 (i32x4.extract_lane 2 (local.get $slots)) (local.get $entries)))
      (local.set $entries (v128.load8_lane 15 (i32x4.extract_lane 3 (local.get $slots)) (local.get $entries)))
      ;; An entry must have the bits that the fourth and the fifth byte choose by their two lowest bits.
      (local.set $wanted
        (v128.or
          (i8x16.swizzle (local.get $lowBits) (v128.and (v128.load offset=3 (local.get $at)) (local.get $three)))
          (i8x16.swizzle (local.get $highBits) (v128.and (v128.load offset=4 (local.get $at)) (local.get $three)))))
      (local.set $suspects
        (i8x16.bitmask (i8x16.eq (v128.and (local.get $entries) (local.get $wanted)) (local.get $wanted))))
      (if (local.get $suspects)
        (then
          (loop $each
            (local.set $suspect (i32.add (local.get $at) (i32.ctz (local.get $suspects))))
            (if (i32.lt_u (local.get $suspect) (local.get $end))
              (then (local.set $out (call $confirm (local.get $suspect) (local.get $out)))))
            (br_if $each
              (local.tee $suspects (i32.and (local.get $suspects) (i32.sub (local.get $suspects) (i32.const 1))))))))
      (br_if $steps (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end))))
    (local.get $out)))
