;; The pass over the bytes, for long-runs.ts, which fills the memory and says what lies where.
;; `node scripts/compile-wasm.js` turns this file into long-runs.wasm.json.
(module
  (import "layout" "memory" (memory 1))

  ;; Writes the start and the end of each run of at least $least members, and returns the end of the output. $least is
  ;; 16 or more, and the byte at $end is no member. The 16 bytes at address 0 say which bytes are: one for each low
  ;; nibble, with a bit for each high nibble.
  (func (export "find") (param $at i32) (param $end i32) (param $least i32) (param $out i32) (result i32)
    (local $members v128) (local $bytes v128) (local $others i32) (local $start i32) (local $stop i32)
    (local.set $members (v128.load (i32.const 0)))
    (local.set $start (local.get $at))
    (loop $steps
      (local.set $bytes (v128.load (local.get $at)))
      ;; A bit for each of the sixteen that is no member.
      (local.set $others
        (i8x16.bitmask
          (i8x16.eq
            (v128.and
              (i8x16.swizzle (local.get $members) (v128.and (local.get $bytes) (i8x16.splat (i32.const 15))))
              (i8x16.swizzle
                (v128.const i8x16 1 2 4 8 16 32 64 128 0 0 0 0 0 0 0 0)
                (i8x16.shr_u (local.get $bytes) (i32.const 4))))
            (v128.const i64x2 0 0))))
      ;; The run that has come this far stops at the first of them. One that lies between two of them is too short.
      (local.set $stop (i32.add (local.get $at) (i32.ctz (local.get $others))))
      (if (i32.and (i32.ne (local.get $others) (i32.const 0)) (i32.ge_u (i32.sub (local.get $stop) (local.get $start)) (local.get $least)))
        (then
          (i32.store (local.get $out) (local.get $start))
          (i32.store offset=4 (local.get $out) (local.get $stop))
          (local.set $out (i32.add (local.get $out) (i32.const 8)))))
      (local.set $start
        (select
          (i32.add (local.get $at) (i32.sub (i32.const 32) (i32.clz (local.get $others))))
          (local.get $start)
          (local.get $others)))
      (br_if $steps (i32.le_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end))))
    (local.get $out)))
