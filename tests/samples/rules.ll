; Between them, these functions fire every rule of the model, and LLVM selects what is predicted for each, on both
; targets. Each is named for a rule that no other one fires.

define i64 @aarch64.add-wide-condition(i64 %a1, i32 %a2) {
  %v0 = add i64 %a1, 24
  %v1 = ashr i32 %a2, 20
  %v2 = icmp ule i32 %v1, -3
  %v3 = zext i1 %v2 to i64
  %v4 = add i64 %v0, %v3
  ret i64 %v4
}

define i64 @aarch64.add-wide-disjoint-condition(i8 signext %a1) {
  %v0 = zext i8 %a1 to i16
  %v1 = icmp ule i16 %v0, 0
  %v2 = zext i1 %v1 to i64
  %v3 = add i64 %v2, 13401363115409408
  ret i64 %v3
}

define i8 @aarch64.arithmetic-shifted-wide(i64 %a0) {
  %v0 = ashr i64 %a0, 32
  %v1 = trunc i64 %v0 to i8
  %v2 = sub i8 -16, %v1
  ret i8 %v2
}

define i64 @aarch64.ashr-of-sext(i32 %a0) {
  %v1 = sext i32 %a0 to i64
  %v2 = ashr i64 %v1, 2
  ret i64 %v2
}

define i8 @aarch64.constant-or-inverse(i64 %a1) {
  %v0 = icmp ugt i64 %a1, 16
  %v1 = sext i1 %v0 to i8
  %v2 = xor i8 %v1, 1
  ret i8 %v2
}

define i8 @aarch64.constant-or-negation(i64 %a1) {
  %v0 = icmp ne i64 %a1, 100528
  %v1 = select i1 %v0, i8 1, i8 -1
  ret i8 %v1
}

define i64 @aarch64.equal-constant(i64 %a1, i64 %a2) {
  %v0 = icmp eq i64 %a1, 63
  %v1 = select i1 %v0, i64 63, i64 65535
  %v2 = add i64 %v1, %a2
  ret i64 %v2
}

define i64 @aarch64.extract-pair(i16 %a0, i8 %a6) {
  %v1 = zext i16 %a0 to i64
  %v2 = ashr i64 %v1, 2
  %v3 = trunc i64 %v2 to i16
  %v4 = sext i16 %v3 to i64
  %v5 = add i64 %v4, 127
  %v7 = zext i8 %a6 to i64
  %v8 = shl i64 %v7, 62
  %v9 = add i64 %v5, %v8
  ret i64 %v9
}

define i16 @aarch64.extract-signed(i16 %a1) {
  %v0 = lshr i16 %a1, 1
  %v1 = trunc i16 %v0 to i8
  %v2 = sext i8 %v1 to i16
  ret i16 %v2
}

define i8 @aarch64.extract-signed-low(i64 %a0) {
  %v0 = lshr i64 %a0, 40
  %v1 = trunc i64 %v0 to i8
  %v2 = sext i8 %v1 to i16
  %v3 = add i16 %v2, -17
  %v4 = ashr i16 %v3, 15
  %v5 = trunc i16 %v4 to i8
  %v6 = add i8 %v5, -1
  ret i8 %v6
}

define i8 @aarch64.increment-or-select(i8 %a1, i8 %a2, i8 %a3, i8 %a4) {
  %v0 = icmp sge i8 %a1, %a2
  %v1 = add i8 %a3, 1
  %v2 = select i1 %v0, i8 %v1, i8 %a4
  ret i8 %v2
}

define i32 @aarch64.insert-constant(i32 %a1) {
  %v0 = and i32 %a1, -2097152
  %v1 = or i32 %v0, 1665942
  ret i32 %v1
}

define i8 @aarch64.inversion-second(i64 %a1, i64 %a2, i8 %a3, i8 signext %a4) {
  %v0 = icmp sle i64 %a1, %a2
  %v1 = xor i8 %a3, -1
  %v2 = select i1 %v0, i8 %v1, i8 %a4
  ret i8 %v2
}

define i32 @aarch64.invert-if(i32 %a1, i32 %a2) {
  %v0 = icmp ne i32 %a1, 0
  %v1 = sext i1 %v0 to i32
  %v2 = xor i32 %v1, %a2
  ret i32 %v2
}

define i32 @aarch64.logical-not-shifted(i32 %a1) {
  %v0 = icmp sgt i32 %a1, 0
  %v1 = select i1 %v0, i32 %a1, i32 0
  ret i32 %v1
}

define i64 @aarch64.long-multiply(i64 %a0) {
  %v0 = and i64 %a0, 173
  %v1 = mul i64 %v0, 249
  ret i64 %v1
}

define i64 @aarch64.long-multiply-add(i64 %a0, i64 %a2) {
  %v1 = lshr i64 %a0, 63
  %v3 = sub i64 %a2, %v1
  %v4 = mul i64 %v1, 12
  %v5 = sub i64 %v4, %v3
  ret i64 %v5
}

define i64 @aarch64.long-multiply-negate(i32 %a0, i32 %a1) {
  %v0 = zext i32 %a0 to i64
  %v1 = zext i32 %a1 to i64
  %v2 = mul i64 %v0, %v1
  %v3 = sub i64 0, %v2
  ret i64 %v3
}

define i64 @aarch64.long-multiply-subtract(i32 %a1, i64 %a2, i16 signext %a3) {
  %v0 = zext i32 %a1 to i64
  %v1 = lshr i64 %a2, 35
  %v2 = zext i16 %a3 to i64
  %v3 = mul i64 %v1, %v2
  %v4 = sub i64 %v0, %v3
  ret i64 %v4
}

define i32 @aarch64.mask-from-flags(i32 %a0, i32 %a1) {
  %v0 = trunc i32 %a0 to i16
  %v1 = zext i16 %v0 to i64
  %v2 = trunc i64 %v1 to i32
  %v3 = icmp ugt i64 %v1, 0
  %v4 = select i1 %v3, i32 %a1, i32 %v2
  %v5 = zext i32 %v4 to i64
  %v6 = trunc i64 %v5 to i32
  ret i32 %v6
}

define i64 @aarch64.mask-low-32(i64 %a1) {
  %v0 = and i64 %a1, 4294967295
  ret i64 %v0
}

define i64 @aarch64.masked-above-mask(i8 %a1, i64 %a2) {
  %v0 = icmp ugt i8 %a1, 1
  %v1 = select i1 %v0, i64 %a2, i64 1
  ret i64 %v1
}

define i8 @aarch64.masked-below-power(i8 %a1) {
  %v0 = icmp uge i8 %a1, 8
  %v1 = zext i1 %v0 to i8
  %v2 = xor i8 %v1, 1
  ret i8 %v2
}

define i64 @aarch64.merge-by-masks(i32 %a1, i64 %a2) {
  %v0 = ashr i32 %a1, 1
  %v1 = sext i32 %v0 to i64
  %v2 = and i64 %v1, -267386881
  %v3 = and i64 %a2, 267386880
  %v4 = or i64 %v2, %v3
  ret i64 %v4
}

define i16 @aarch64.mul-as-negated-sum(i16 %a0) {
  %v0 = mul i16 %a0, -2049
  ret i16 %v0
}

define i64 @aarch64.mul-as-sub-shift(i64 %a1) {
  %v0 = mul i64 %a1, -7
  ret i64 %v0
}

define i8 @aarch64.mul-by-one-minus(i8 %a1, i8 %a2) {
  %v0 = sub i8 1, %a2
  %v1 = mul i8 %a1, %v0
  ret i8 %v1
}

define i64 @aarch64.mul-by-successor(i64 %a0, i64 %a2) {
  %v1 = sub i64 %a0, -1
  %v3 = mul i64 %v1, %a2
  ret i64 %v3
}

define i16 @aarch64.multiply-negation(i16 %a1, i16 %a2) {
  %v0 = sub i16 0, %a1
  %v1 = mul i16 %v0, %a2
  ret i16 %v1
}

define i8 @aarch64.negate-condition(i32 %a0) {
  %v0 = or i32 %a0, -257
  %v1 = sext i32 %v0 to i64
  %v2 = icmp slt i64 %v1, 65280
  %v3 = zext i1 %v2 to i8
  %v4 = xor i8 %v3, 1
  %v5 = sub i8 0, %v4
  ret i8 %v5
}

define i64 @aarch64.negate-product(i64 %a1, i64 %a2) {
  %v0 = mul i64 %a1, %a2
  %v1 = sub i64 0, %v0
  ret i64 %v1
}

define i8 @aarch64.negation-second(i8 %a0, i8 %a2) {
  %v1 = icmp sgt i8 %a0, -128
  %v3 = mul i8 %a2, -64
  %v4 = select i1 %v1, i8 %v3, i8 %a0
  ret i8 %v4
}

define i32 @aarch64.not-of-xor(i32 %a1, i32 %a2) {
  %v0 = xor i32 %a1, %a2
  %v1 = xor i32 %v0, -1
  ret i32 %v1
}

define i32 @aarch64.not-of-xor-shifted(ptr %p, i32 %a1) {
  %v0 = getelementptr i8, ptr %p, i64 264
  %v1 = load i32, ptr %v0, align 4
  %v2 = shl i32 %a1, 24
  %v3 = xor i32 %v2, -1
  %v4 = xor i32 %v1, %v3
  ret i32 %v4
}

define i32 @aarch64.not-shifted(i8 %a1) {
  %v0 = icmp sgt i8 %a1, -1
  %v1 = sext i1 %v0 to i32
  ret i32 %v1
}

define i32 @aarch64.one-or-minus-one(i32 %a0) {
  %v0 = icmp eq i32 %a0, 1
  %v1 = select i1 %v0, i32 1, i32 -1
  ret i32 %v1
}

define i8 @aarch64.or-condition(i16 %a0, i16 %a1, i8 %a2) {
  %v0 = icmp eq i16 %a0, %a1
  %v1 = zext i1 %v0 to i8
  %v2 = ashr i8 %v1, %a2
  %v3 = or i8 %v2, %v1
  ret i8 %v3
}

define i8 @aarch64.sbc-of-difference(ptr %p, i8 zeroext %a1, i32 %a2) {
  %v0 = getelementptr i8, ptr %p, i64 32
  %v1 = load i8, ptr %v0, align 8
  %v2 = sub i8 %a1, %v1
  %v3 = or i32 %a2, 24
  %v4 = icmp ult i32 %v3, 24
  %v5 = zext i1 %v4 to i8
  %v6 = sub i8 %v2, %v5
  ret i8 %v6
}

define i32 @aarch64.select-if-wrapped(i32 %a0, i32 %a1, i32 %a2) {
  %v0 = add i32 %a0, %a1
  %v1 = icmp ult i32 %v0, %a1
  %v2 = select i1 %v1, i32 %v0, i32 %a2
  ret i32 %v2
}

define i16 @aarch64.set-if-wrapped(i32 %a1, i32 %a2) {
  %v0 = add i32 %a1, %a2
  %v1 = icmp ult i32 %v0, %a1
  %v2 = zext i1 %v1 to i16
  ret i16 %v2
}

define i32 @aarch64.settled-immediate(i16 %a1) {
  %v0 = xor i16 %a1, -2049
  %v1 = icmp sle i16 %v0, 0
  %v2 = sext i1 %v1 to i32
  ret i32 %v2
}

define i64 @aarch64.shift-before-mask(i8 %a0) {
  %v1 = zext i8 %a0 to i64
  %v2 = shl i64 %v1, 15
  ret i64 %v2
}

define i32 @aarch64.shifted-term-last(i32 %a1, i32 %a2) {
  %v0 = mul i32 %a1, 31
  %v1 = add i32 %v0, %a2
  ret i32 %v1
}

define i32 @aarch64.shl-of-sext-inreg(i8 %a1) {
  %v0 = sext i8 %a1 to i32
  %v1 = mul i32 %v0, 31
  ret i32 %v1
}

define i32 @aarch64.sign-of-extended(i32 %a0) {
  %v1 = sext i32 %a0 to i64
  %v2 = icmp sle i64 %v1, -1
  %v3 = select i1 %v2, i32 %a0, i32 2078232546
  ret i32 %v3
}

define i16 @aarch64.sign-of-narrow(i8 %a1) {
  %v0 = icmp slt i8 %a1, 0
  %v1 = select i1 %v0, i16 24, i16 -1
  ret i16 %v1
}

define i8 @aarch64.sign-or-one(i8 %a1) {
  %v0 = icmp sgt i8 %a1, -1
  %v1 = select i1 %v0, i8 1, i8 -1
  ret i8 %v1
}

define i64 @aarch64.sub-wide-below(i8 signext %a1, i8 %a2) {
  %v0 = icmp ult i8 %a1, %a2
  %v1 = zext i1 %v0 to i64
  %v2 = mul i64 %v1, -1
  ret i64 %v2
}

define i64 @aarch64.unequal-constant(ptr %p, i64 %a1, i64 %a2) {
  %v0 = icmp ne i64 %a1, 65535
  %v1 = getelementptr i8, ptr %p, i64 240
  %v2 = load i64, ptr %v1, align 8
  %v3 = select i1 %v0, i64 %v2, i64 65535
  %v4 = mul i64 %v3, %a2
  ret i64 %v4
}

define i8 @above-half(i8 %a0) {
  %v1 = icmp uge i8 %a0, -128
  %v2 = sext i1 %v1 to i8
  ret i8 %v2
}

define i32 @add-cancels(i32 %a1, i32 %a2) {
  %v0 = sub i32 %a1, %a2
  %v1 = add i32 %v0, %a2
  ret i32 %v1
}

define i64 @add-cancels-inside(i64 %a1, i64 %a2) {
  %v0 = add i64 %a1, 63
  %v1 = add i64 %a2, 63
  %v2 = sub i64 %v0, %v1
  ret i64 %v2
}

define i32 @add-constant-minus(i32 %a1, i32 %a2) {
  %v0 = sub i32 %a2, -2
  %v1 = sub i32 %a1, %v0
  ret i32 %v1
}

define i64 @add-differences(i64 %a1, i64 %a2, i64 %a3) {
  %v0 = sub i64 %a1, %a2
  %v1 = sub i64 %a3, %a1
  %v2 = add i64 %v0, %v1
  ret i64 %v2
}

define i32 @add-inverted-low-bit(i64 %a1) {
  %v0 = and i64 %a1, 1
  %v1 = icmp eq i64 %v0, 0
  %v2 = zext i1 %v1 to i32
  %v3 = add i32 %v2, 1
  ret i32 %v3
}

define i64 @add-inverted-sign(i64 %a1) {
  %v0 = xor i64 %a1, -1
  %v1 = lshr i64 %v0, 63
  %v2 = add i64 %v1, -9223372036854775808
  ret i64 %v2
}

define i32 @add-low-bit-of-mask(i32 %a0, i32 %a1) {
  %v0 = ashr i32 %a0, 31
  %v1 = and i32 %v0, 1
  %v2 = add i32 %v1, %a1
  %v3 = mul i32 %v2, %v0
  ret i32 %v3
}

define i8 @add-mask-of-bit(i8 signext %a1, i8 zeroext %a2) {
  %v0 = shl i8 %a1, 7
  %v1 = add i8 %v0, 7
  %v2 = ashr i8 %v1, 7
  %v3 = ashr i8 %a2, 6
  %v4 = add i8 %v2, %v3
  ret i8 %v4
}

define i8 @add-negation(i8 zeroext %a1, i8 %a2) {
  %v0 = sub i8 0, %a1
  %v1 = add i8 %v0, %a2
  ret i8 %v1
}

define i8 @add-one-to-mask(i32 %a1) {
  %v0 = icmp eq i32 %a1, 9
  %v1 = sext i1 %v0 to i8
  %v2 = add i8 %v1, 1
  ret i8 %v2
}

define i32 @add-shifted-negation(i32 %a1, i32 %a2) {
  %v0 = icmp ugt i32 %a1, %a2
  %v1 = sext i1 %v0 to i32
  %v2 = mul i32 %v1, 31
  ret i32 %v2
}

define i8 @add-to-difference(i8 %a1) {
  %v0 = sub i8 -1, %a1
  %v1 = add i8 %v0, 2
  ret i8 %v1
}

define i8 @add-to-disjoint(i8 zeroext %a1) {
  %v0 = xor i8 %a1, -128
  %v1 = add i8 %v0, 3
  ret i8 %v1
}

define i32 @add-to-own-multiple(i32 %a1) {
  %v0 = mul i32 %a1, 16
  %v1 = add i32 %v0, %a1
  ret i32 %v1
}

define i32 @add-two-differences(i32 %a1, i64 %a2, i32 %a3) {
  %v0 = mul i64 %a2, -2
  %v1 = icmp uge i64 %v0, 0
  %v2 = zext i1 %v1 to i32
  %v3 = sub i32 %a1, %v2
  %v4 = sub i32 %a3, 255
  %v5 = sub i32 %v3, %v4
  ret i32 %v5
}

define i16 @and-before-extension(i8 %a1) {
  %v0 = and i8 %a1, 7
  %v1 = sext i8 %v0 to i16
  %v2 = and i16 %v1, 255
  ret i16 %v2
}

define i64 @and-makes-zload(ptr %p) {
  %v0 = getelementptr i8, ptr %p, i64 0
  %v1 = load i32, ptr %v0, align 4
  %v2 = and i32 %v1, 2
  %v3 = icmp eq i32 %v2, 2
  %v4 = zext i1 %v3 to i64
  ret i64 %v4
}

define i64 @and-narrows-load(ptr %p) {
  %v0 = getelementptr i8, ptr %p, i64 216
  %v1 = load i64, ptr %v0, align 1
  %v2 = and i64 %v1, 4294967295
  ret i64 %v2
}

define i32 @and-narrows-loads(ptr %a0, i16 %a2) {
  %v1 = load i16, ptr %a0, align 2
  %v3 = and i16 %a2, %v1
  %v4 = zext i16 %v3 to i32
  ret i32 %v4
}

define i32 @and-undoes-sext(i8 %a0) {
  %v0 = sext i8 %a0 to i32
  %v1 = and i32 %v0, 255
  %v2 = mul i32 %v1, %v0
  ret i32 %v2
}

define i16 @and-with-own-inverse(i16 %a1) {
  %v0 = xor i16 %a1, -1
  %v1 = and i16 %v0, %a1
  ret i16 %v1
}

define i8 @and-within-or(i8 %a1) {
  %v0 = or i8 %a1, -3
  %v1 = and i8 %v0, -3
  ret i8 %v1
}

define i16 @anyext-load-further(ptr %p) {
  %v0 = getelementptr i8, ptr %p, i64 -32
  %v1 = load i16, ptr %v0, align 8
  %v2 = ashr i16 %v1, 8
  ret i16 %v2
}

define i32 @anyext-of-comparison(ptr %p, i32 %a1) {
  %v0 = icmp sge i32 %a1, 0
  %v1 = zext i1 %v0 to i32
  %v2 = getelementptr i8, ptr %p, i64 248
  %v3 = load i32, ptr %v2, align 1
  %v4 = icmp eq i32 %v3, 0
  %v5 = zext i1 %v4 to i32
  %v6 = and i32 %v1, %v5
  %v7 = mul i32 %v6, 65535
  ret i32 %v7
}

define i8 @are-all-bits-set(i8 zeroext %a1, i32 %a2) {
  %v0 = lshr i8 %a1, 7
  %v1 = zext i8 %v0 to i32
  %v2 = lshr i32 %v1, 3
  %v3 = and i32 %a2, %v2
  %v4 = icmp ne i32 %v2, %v3
  %v5 = sext i1 %v4 to i8
  ret i8 %v5
}

define i32 @are-no-bits-added(i64 %a1, i64 %a2) {
  %v0 = or i64 %a2, %a1
  %v1 = icmp ne i64 %a1, %v0
  %v2 = sext i1 %v1 to i32
  ret i32 %v2
}

define i8 @arms-as-mask(i32 %a0, i8 %a1) {
  %v0 = icmp sgt i32 %a0, 255
  %v1 = sext i1 %v0 to i8
  %v2 = or i8 %v1, %a1
  ret i8 %v2
}

define i64 @arms-as-operand(i64 %a1) {
  %v0 = icmp ule i64 %a1, 0
  %v1 = select i1 %v0, i64 5, i64 -3
  %v2 = shl i64 255, %v1
  ret i64 %v2
}

define i32 @ashr-across-trunc(i64 %a1) {
  %v0 = ashr i64 %a1, 32
  %v1 = trunc i64 %v0 to i32
  %v2 = ashr i32 %v1, 2
  ret i32 %v2
}

define i64 @ashr-of-mask(i64 %a1) {
  %v0 = ashr i64 %a1, 63
  %v1 = ashr i64 %v0, 8
  ret i64 %v1
}

define i16 @ashr-of-shifted-difference(i16 %a1) {
  %v0 = shl i16 %a1, 8
  %v1 = sub i16 15, %v0
  %v2 = ashr i16 %v1, 8
  ret i16 %v2
}

define i32 @ashr-of-shifted-sum(i32 %a1) {
  %v0 = shl i32 %a1, 16
  %v1 = add i32 %v0, 255
  %v2 = ashr i32 %v1, 16
  ret i32 %v2
}

define i16 @ashr-of-shl(i16 signext %a1) {
  %v0 = shl i16 %a1, 4
  %v1 = ashr i16 %v0, 8
  ret i16 %v1
}

define i8 @ashr-twice(i8 %a0) {
  %v1 = ashr i8 %a0, 4
  %v2 = ashr i8 %v1, 4
  ret i8 %v2
}

define i8 @below-half(i8 %a0, i8 %a2) {
  %v1 = icmp ult i8 %a0, -128
  %v3 = select i1 %v1, i8 12, i8 %a2
  ret i8 %v3
}

define i8 @bit-equals-one(i8 %a1) {
  %v0 = and i8 %a1, 1
  %v1 = icmp eq i8 %v0, 1
  %v2 = zext i1 %v1 to i8
  ret i8 %v2
}

define i32 @both-zero(i32 %a0, i32 %a1, i32 %a2, i32 %a3) {
  %v0 = icmp eq i32 %a0, 0
  %v1 = icmp eq i32 %a1, 0
  %v2 = and i1 %v0, %v1
  %v3 = select i1 %v2, i32 %a2, i32 %a3
  ret i32 %v3
}

define i8 @cast-to-same-width(i16 %a1, i32 %a2) {
  %v0 = zext i16 %a1 to i32
  %v1 = and i32 %v0, -1572865
  %v2 = lshr i32 %v1, %a2
  %v3 = trunc i32 %v2 to i8
  %v4 = and i8 %v3, 1
  ret i8 %v4
}

define i64 @compare-comparison(i8 %a1, i64 %a2, i64 %a3) {
  %v0 = icmp eq i8 %a1, 5
  %v1 = zext i1 %v0 to i64
  %v2 = icmp eq i64 %v1, 0
  %v3 = select i1 %v2, i64 %a2, i64 %a3
  ret i64 %v3
}

define i8 @compare-flipped-bit(i64 %a1) {
  %v0 = icmp eq i64 %a1, -262144
  %v1 = zext i1 %v0 to i8
  %v2 = zext i8 %v1 to i32
  %v3 = or i32 %v2, 1
  %v4 = xor i32 %v3, 1
  %v5 = icmp ne i32 %v4, 1
  %v6 = sext i1 %v5 to i8
  ret i8 %v6
}

define i32 @compare-inverted(i32 %a1) {
  %v0 = xor i32 %a1, -1
  %v1 = icmp sgt i32 %v0, -1
  %v2 = select i1 %v1, i32 31, i32 -1
  ret i32 %v2
}

define i32 @compare-like-difference(i32 %a0, i32 %a1, i32 %a2) {
  %v0 = sub i32 %a1, %a0
  %v1 = icmp sgt i32 %a0, %a1
  %v2 = select i1 %v1, i32 %v0, i32 %a2
  ret i32 %v2
}

define i8 @compare-with-self(i64 %a0) {
  %v0 = icmp ugt i64 %a0, %a0
  %v1 = sext i1 %v0 to i8
  ret i8 %v1
}

define i32 @compared-constant-on-right(i8 %a0) {
  %v1 = zext i8 %a0 to i16
  %v2 = icmp slt i16 -1, %v1
  %v3 = sext i1 %v2 to i32
  ret i32 %v3
}

define i32 @count-masked-after-trunc(i32 %a0) {
  %v0 = and i32 %a0, 31
  %v1 = ashr i32 %a0, %v0
  ret i32 %v1
}

define i8 @disjoint-outwards(i8 %a0) {
  %v0 = shl i8 %a0, 2
  %v1 = sub i8 %v0, -1
  %v2 = add i8 %v1, %v0
  ret i8 %v2
}

define i64 @equal-before-sext(i8 %a0) {
  %v1 = sext i8 %a0 to i16
  %v2 = icmp ne i16 %v1, 8
  %v3 = zext i1 %v2 to i64
  ret i64 %v3
}

define i64 @equal-cancels(i16 %a1, i16 zeroext %a2, i16 %a3) {
  %v0 = xor i16 %a1, %a2
  %v1 = xor i16 %a1, %a3
  %v2 = icmp ne i16 %v0, %v1
  %v3 = zext i1 %v2 to i64
  ret i64 %v3
}

define i8 @equal-difference(i8 %a1) {
  %v0 = mul i8 %a1, -32
  %v1 = icmp eq i8 %v0, -32
  %v2 = sext i1 %v1 to i8
  ret i8 %v2
}

define i32 @equal-high-bits(i64 %a1) {
  %v0 = and i64 %a1, -33554432
  %v1 = icmp eq i64 %v0, -33554432
  %v2 = sext i1 %v1 to i64
  %v3 = trunc i64 %v2 to i32
  ret i32 %v3
}

define i8 @equal-low-part(i32 %a1) {
  %v0 = and i32 %a1, 255
  %v1 = icmp ne i32 %v0, 0
  %v2 = zext i1 %v1 to i8
  ret i8 %v2
}

define i64 @equal-own-operand(i32 %a1, i32 %a2) {
  %v0 = xor i32 %a1, %a2
  %v1 = icmp ne i32 %v0, %a1
  %v2 = sext i1 %v1 to i64
  ret i64 %v2
}

define i64 @equal-own-second(i16 signext %a1, i16 %a2) {
  %v0 = add i16 %a1, %a2
  %v1 = icmp ne i16 %v0, %a2
  %v2 = zext i1 %v1 to i64
  ret i64 %v2
}

define i32 @equal-sum(i32 %a0, i32 %a1, i32 %a2, i32 %a3) {
  %v0 = icmp ult i32 %a0, %a1
  %v1 = select i1 %v0, i32 5, i32 9
  %v2 = icmp eq i32 %v1, 5
  %v3 = select i1 %v2, i32 %a2, i32 %a3
  ret i32 %v3
}

define i64 @equal-to-subtrahend(i64 %a0, i64 %a1) {
  %v0 = sub i64 %a1, %a0
  %v1 = icmp eq i64 %v0, %a0
  %v2 = zext i1 %v1 to i64
  ret i64 %v2
}

define i64 @equal-xor(i16 zeroext %a0) {
  %v0 = icmp ult i16 %a0, -1
  %v1 = zext i1 %v0 to i64
  ret i64 %v1
}

define i64 @extend-load-further(ptr %p) {
  %v0 = getelementptr i8, ptr %p, i64 32
  %v1 = load i64, ptr %v0, align 8
  %v2 = lshr i64 %v1, 8
  %v3 = and i64 %v2, 255
  ret i64 %v3
}

define i8 @extend-load-under-logic(ptr %a0) {
  %v0 = load i8, ptr %a0, align 1
  %v1 = and i8 %v0, 7
  %v2 = lshr i8 %v0, %v1
  ret i8 %v2
}

define i8 @extension-narrows-load(ptr %a0) {
  %v0 = load i64, ptr %a0, align 8
  %v1 = trunc i64 %v0 to i8
  ret i8 %v1
}

define i8 @fold-shift(i8 signext %a1) {
  %v0 = ashr i8 %a1, 5
  %v1 = lshr i8 %v0, 5
  ret i8 %v1
}

define i64 @hoisted-on-right(i64 %a0) {
  %v0 = mul i64 81985529216486895, %a0
  %v1 = xor i64 %v0, 81985529216486895
  ret i64 %v1
}

define i16 @logic-before-mask(i16 %a1, i16 %a2, i16 %a3) {
  %v0 = and i16 %a1, %a2
  %v1 = and i16 %a3, %a2
  %v2 = xor i16 %v0, %v1
  ret i16 %v2
}

define i8 @logic-before-shift(i8 signext %a1, i8 signext %a2) {
  %v0 = shl i8 %a1, 1
  %v1 = shl i8 %a2, 1
  %v2 = xor i8 %v0, %v1
  ret i8 %v2
}

define i64 @logic-joins-shifts(i32 %a1, i64 %a2, i64 %a3, i64 %a4) {
  %v0 = sext i32 %a1 to i64
  %v1 = ashr i64 %v0, %a2
  %v2 = and i64 %v1, %a3
  %v3 = ashr i64 %a4, %a2
  %v4 = and i64 %v2, %v3
  ret i64 %v4
}

define i32 @lshr-across-trunc(i64 %a1) {
  %v0 = lshr i64 %a1, 32
  %v1 = trunc i64 %v0 to i32
  %v2 = lshr i32 %v1, 5
  ret i32 %v2
}

define i8 @lshr-across-trunc-masked(i32 %a1) {
  %v0 = lshr i32 %a1, 4
  %v1 = trunc i32 %v0 to i8
  %v2 = lshr i8 %v1, 1
  ret i8 %v2
}

define i64 @lshr-before-anyext(i64 %a1) {
  %v0 = add i64 %a1, 3
  %v1 = lshr i64 %v0, 8
  %v2 = and i64 %v1, 255
  ret i64 %v2
}

define i64 @lshr-of-shl(ptr %p) {
  %v0 = getelementptr i8, ptr %p, i64 144
  %v1 = load i16, ptr %v0, align 8
  %v2 = shl i16 %v1, 1
  %v3 = lshr i16 %v2, 8
  %v4 = zext i16 %v3 to i64
  ret i64 %v4
}

define i8 @mask-as-shifts(i8 %a0, i8 %a1) {
  %v0 = lshr i8 -1, %a0
  %v1 = and i8 %v0, %a1
  ret i8 %v1
}

define i8 @mul-before-shl(i8 %a1, i8 %a2) {
  %v0 = shl i8 %a1, 5
  %v1 = mul i8 %v0, %a2
  ret i8 %v1
}

define i64 @mul-by-one(i64 %a1) {
  %v0 = mul i64 1, %a1
  ret i64 %v0
}

define i8 @mul-of-shl(i8 %a0) {
  %v1 = shl i8 %a0, 3
  %v2 = mul i8 %v1, 7
  ret i8 %v2
}

define i64 @mul-of-sum(i16 signext %a0) {
  %v0 = trunc i16 %a0 to i8
  %v1 = zext i8 %v0 to i32
  %v2 = sext i32 %v1 to i64
  %v3 = add i64 %v2, 26
  %v4 = add i64 %v3, 4294967295
  %v5 = mul i64 %v4, 252
  ret i64 %v5
}

define i64 @negate-sign(i64 %a1) {
  %v0 = ashr i64 %a1, 63
  %v1 = sub i64 0, %v0
  ret i64 %v1
}

define i8 @negate-top-bit(i8 %a1) {
  %v0 = xor i8 %a1, 88
  %v1 = shl i8 %v0, 7
  %v2 = mul i8 %v1, -16
  ret i8 %v2
}

define i32 @never-beyond(i32 %a1, i32 %a2, i32 %a3, i32 %a4) {
  %v0 = icmp eq i32 %a1, 0
  %v1 = icmp slt i32 %a2, -2147483648
  %v2 = mul i32 %a3, -2147483648
  %v3 = select i1 %v1, i32 %v2, i32 %a4
  %v4 = select i1 %v0, i32 %v3, i32 %a4
  ret i32 %v4
}

define i8 @not-of-decrement(i8 %a1) {
  %v0 = add i8 %a1, -1
  %v1 = xor i8 %v0, -1
  ret i8 %v1
}

define i8 @not-of-masked(i8 %a1) {
  %v0 = and i8 %a1, 1
  %v1 = xor i8 %v0, -1
  ret i8 %v1
}

define i32 @not-of-negation(i32 %a1) {
  %v0 = sub i32 0, %a1
  %v1 = xor i32 %v0, -1
  ret i32 %v1
}

define i64 @not-of-single-bit(i64 %a1, i64 %a2) {
  %v0 = shl i64 1, %a2
  %v1 = xor i64 %v0, -1
  %v2 = and i64 %a1, %v1
  ret i64 %v2
}

define i16 @not-plus-one(i16 %a1) {
  %v0 = xor i16 %a1, -1
  %v1 = add i16 %v0, 1
  ret i16 %v1
}

define i32 @not-plus-one-inside(i32 %a1, i32 %a2) {
  %v0 = xor i32 %a1, -1
  %v1 = add i32 %v0, %a2
  %v2 = add i32 %v1, 1
  ret i32 %v2
}

define i8 @or-absorbs-and(i64 %a0) {
  %v0 = trunc i64 %a0 to i8
  %v1 = and i8 %v0, %v0
  %v2 = or i8 %v1, %v0
  %v3 = xor i8 %v2, 1
  ret i8 %v3
}

define i64 @or-absorbs-not(i64 %a1, i64 %a2) {
  %v0 = xor i64 %a2, -1
  %v1 = and i64 %a1, %v0
  %v2 = or i64 %v1, %a2
  ret i64 %v2
}

define i8 @or-absorbs-xor(i8 zeroext %a0, i8 signext %a1) {
  %v0 = xor i8 2, %a0
  %v1 = or i8 %v0, 2
  %v2 = ashr i8 %v1, %a1
  ret i8 %v2
}

define i32 @or-before-mask(i8 %a0) {
  %v1 = zext i8 %a0 to i32
  %v2 = or i32 %v1, 2
  ret i32 %v2
}

define i32 @or-known-bits(i32 %a1) {
  %v0 = and i32 %a1, 8
  %v1 = or i32 %v0, 11
  ret i32 %v1
}

define i64 @or-of-masks(i64 %a1, i64 %a2) {
  %v0 = and i64 %a1, 65535
  %v1 = and i64 %a2, 65535
  %v2 = or i64 %v0, %v1
  ret i64 %v2
}

define i32 @or-of-same-masked(i32 %a1, i32 %a2, i32 %a3) {
  %v0 = sub i32 %a2, 8
  %v1 = and i32 %a1, %v0
  %v2 = and i32 %a1, %a3
  %v3 = or i32 %v1, %v2
  ret i32 %v3
}

define i16 @own-operand-equal(i32 %a1, i32 %a2) {
  %v0 = sub i32 %a1, %a2
  %v1 = icmp ne i32 %a1, %v0
  %v2 = zext i1 %v1 to i16
  ret i16 %v2
}

define i64 @own-second-equal(i64 %a1, i64 %a2) {
  %v0 = xor i64 %a2, %a1
  %v1 = icmp ne i64 %a1, %v0
  %v2 = zext i1 %v1 to i64
  %v3 = mul i64 %v2, 128
  ret i64 %v3
}

define i16 @repeated-else(i16 %a0, i16 %a1, i8 %a6) {
  %v2 = mul i16 %a0, %a1
  %v3 = ashr i16 %v2, 0
  %v4 = sext i16 %v3 to i64
  %v5 = icmp ugt i64 %v4, 281474976710655
  %v7 = select i1 %v5, i8 -105, i8 %a6
  %v8 = select i1 %v5, i8 %v7, i8 %a6
  %v9 = sext i8 %v8 to i16
  ret i16 %v9
}

define i64 @repeated-operand(i64 %a1, i64 %a2) {
  %v0 = or i64 %a1, %a2
  %v1 = or i64 %v0, %a1
  ret i64 %v1
}

define i32 @repeated-then(i32 %a0, i32 %a1) {
  %v2 = add i32 %a0, %a1
  %v3 = lshr i32 %v2, 16
  %v4 = icmp uge i32 %v3, %v2
  %v5 = select i1 %v4, i32 %v3, i32 -5
  %v6 = select i1 %v4, i32 %v3, i32 %v5
  %v7 = add i32 %v6, %v2
  ret i32 %v7
}

define i8 @reuse-partial-result(i8 %a0, i8 %a1, i8 %a2, i8 %a3) {
  %v0 = icmp uge i8 %a0, %a1
  %v1 = zext i1 %v0 to i8
  %v2 = and i8 %a1, %v1
  %v3 = ashr i8 %v2, %a2
  %v4 = shl i8 %v3, 2
  %v5 = add i8 %v4, %a0
  %v6 = and i8 %v5, %a3
  %v7 = add i8 -61, %v6
  ret i8 %v7
}

define i32 @rotate(i32 %a0) {
  %v0 = shl i32 %a0, 8
  %v1 = lshr i32 %a0, 24
  %v2 = or i32 %v0, %v1
  ret i32 %v2
}

define i32 @rotate-by-value(i32 %a1, i32 %a2) {
  %v0 = and i32 %a2, 31
  %v1 = shl i32 %a1, %v0
  %v2 = sub i32 0, %a2
  %v3 = and i32 %v2, 31
  %v4 = lshr i32 %a1, %v3
  %v5 = or i32 %v1, %v4
  ret i32 %v5
}

define i16 @select-between-loads(ptr %p, i64 %a1) {
  %v0 = icmp slt i64 %a1, 8
  %v1 = getelementptr i8, ptr %p, i64 312
  %v2 = load i16, ptr %v1, align 2
  %v3 = getelementptr i8, ptr %p, i64 24
  %v4 = load i16, ptr %v3, align 2
  %v5 = select i1 %v0, i16 %v2, i16 %v4
  ret i16 %v5
}

define i32 @select-by-one-bit(i32 %a1, i32 %a2) {
  %v0 = and i32 %a1, 536870912
  %v1 = icmp eq i32 %v0, 0
  %v2 = select i1 %v1, i32 0, i32 %a2
  ret i32 %v2
}

define i8 @select-complement(i8 %a1) {
  %v0 = icmp sgt i8 %a1, -1
  %v1 = select i1 %v0, i8 0, i8 -1
  %v2 = xor i8 %v1, 3
  ret i8 %v2
}

define i32 @select-inverted(i32 %a0, i32 %a2, i32 %a3) {
  %v0 = trunc i32 %a0 to i1
  %v1 = xor i1 %v0, true
  %v2 = select i1 %v1, i32 %a2, i32 %a3
  ret i32 %v2
}

define i8 @select-is-sext(i8 %a1) {
  %v0 = icmp ne i8 %a1, 8
  %v1 = select i1 %v0, i8 -1, i8 0
  ret i8 %v1
}

define i64 @select-is-sext-of-not(i8 %a1) {
  %v0 = icmp sgt i8 %a1, -1
  %v1 = select i1 %v0, i64 0, i64 -1
  ret i64 %v1
}

define i8 @select-is-shifted-bool(i8 %a1) {
  %v0 = icmp slt i8 %a1, 0
  %v1 = select i1 %v0, i8 4, i8 0
  ret i8 %v1
}

define i8 @select-is-zext(i8 %a1) {
  %v0 = icmp uge i8 %a1, 60
  %v1 = select i1 %v0, i8 1, i8 0
  ret i8 %v1
}

define i32 @select-is-zext-of-not(i8 %a1) {
  %v0 = icmp sgt i8 %a1, 0
  %v1 = select i1 %v0, i32 0, i32 1
  ret i32 %v1
}

define i16 @select-one-less(i16 %a1) {
  %v0 = icmp sgt i16 %a1, -1
  %v1 = select i1 %v0, i16 -2, i16 -1
  ret i16 %v1
}

define i8 @select-one-more(i8 %a0) {
  %v0 = icmp uge i8 %a0, -1
  %v1 = select i1 %v0, i8 13, i8 12
  ret i8 %v1
}

define i32 @select-ones-or(i64 %a1) {
  %v0 = icmp ne i64 %a1, 9
  %v1 = select i1 %v0, i32 -1, i32 24
  ret i32 %v1
}

define i64 @sext-inreg-narrows-load(ptr %a0) {
  %v0 = load i8, ptr %a0, align 1
  %v1 = ashr i8 %v0, 6
  %v2 = sext i8 %v1 to i64
  ret i64 %v2
}

define i8 @sext-inreg-of-anyload(ptr %a0, i8 %a1) {
  %v0 = load i8, ptr %a0, align 1
  %v1 = ashr i8 %v0, %a1
  %v2 = mul nuw nsw i8 %v0, %v1
  ret i8 %v2
}

define i32 @sext-inreg-of-lshr(i16 %a0) {
  %v1 = ashr i16 %a0, 2
  %v2 = sext i16 %v1 to i32
  ret i32 %v2
}

define i32 @sext-inreg-of-nonnegative(i32 %a1) {
  %v0 = shl i32 %a1, 31
  %v1 = trunc i32 %v0 to i8
  %v2 = sext i8 %v1 to i32
  ret i32 %v2
}

define i64 @sext-inreg-out-of-range(i8 zeroext %a1) {
  %v0 = sext i8 %a1 to i64
  %v1 = icmp eq i64 %v0, 255
  %v2 = zext i1 %v1 to i64
  ret i64 %v2
}

define i16 @sext-of-clean-trunc(i8 signext %a1) {
  %v0 = sext i8 %a1 to i16
  ret i16 %v0
}

define i64 @sext-of-decremented-zext(i8 %a1) {
  %v0 = zext i8 %a1 to i16
  %v1 = add i16 %v0, -1
  %v2 = sext i16 %v1 to i64
  ret i64 %v2
}

define i64 @sext-of-negated-zext(i8 %a1) {
  %v0 = zext i8 %a1 to i32
  %v1 = sub i32 0, %v0
  %v2 = sext i32 %v1 to i64
  ret i64 %v2
}

define i64 @sext-of-nonnegative(i8 %a0) {
  %v1 = lshr i8 %a0, 3
  %v2 = sext i8 %v1 to i64
  ret i64 %v2
}

define i32 @sext-of-not-bool(i32 %a0) {
  %v0 = trunc i32 %a0 to i1
  %v1 = xor i1 %v0, true
  %v2 = sext i1 %v1 to i32
  ret i32 %v2
}

define i16 @sext-of-sext-inreg(i16 %a1) {
  %v0 = shl i16 %a1, 8
  %v1 = ashr i16 %v0, 11
  ret i16 %v1
}

define i8 @shift-before-constant(i8 %a0) {
  %v0 = lshr i8 %a0, 4
  %v1 = mul i8 %v0, %v0
  ret i8 %v1
}

define i16 @shift-of-zero(i16 %a1) {
  %v0 = lshr i16 0, %a1
  ret i16 %v0
}

define i8 @shift-twice(i8 %a0) {
  %v1 = lshr i8 %a0, 2
  %v2 = lshr i8 %v1, 4
  ret i8 %v2
}

define i8 @shift-value-not-mask(i64 %a1, i64 %a2) {
  %v0 = shl i64 1, %a2
  %v1 = and i64 %a1, %v0
  %v2 = icmp ugt i64 %v1, 0
  %v3 = zext i1 %v2 to i8
  ret i8 %v3
}

define i16 @shl-across-extension(i8 zeroext %a1) {
  %v0 = shl i8 %a1, 7
  %v1 = zext i8 %v0 to i16
  %v2 = shl i16 %v1, 8
  ret i16 %v2
}

define i32 @shl-before-zext(i8 %a1) {
  %v0 = lshr i8 %a1, 1
  %v1 = zext i8 %v0 to i32
  %v2 = shl i32 %v1, 1
  ret i32 %v2
}

define i8 @shl-of-ashr(i8 %a1) {
  %v0 = ashr i8 %a1, 5
  %v1 = shl i8 %v0, 5
  ret i8 %v1
}

define i8 @shl-of-product(i8 %a0) {
  %v1 = mul i8 %a0, 2
  %v2 = shl i8 %v1, 1
  ret i8 %v2
}

define i64 @shl-of-sum(i64 %a0) {
  %v1 = or i64 %a0, 2539
  %v2 = shl i64 %v1, 32
  ret i64 %v2
}

define i32 @sign-and-constant(i32 %a1) {
  %v0 = icmp slt i32 %a1, 0
  %v1 = select i1 %v0, i32 45, i32 0
  ret i32 %v1
}

define i32 @sign-mask-is-zero(i32 %a1) {
  %v0 = or i32 %a1, 2013265920
  %v1 = icmp ne i32 %v0, 2013265920
  %v2 = zext i1 %v1 to i32
  %v3 = ashr i32 %v2, 31
  %v4 = icmp eq i32 %v3, 0
  %v5 = sext i1 %v4 to i32
  %v6 = add i32 %v5, 22
  ret i32 %v6
}

define i64 @sign-of-ashr(i64 %a0) {
  %v1 = ashr i64 %a0, 1
  %v2 = lshr i64 %v1, 63
  ret i64 %v2
}

define i32 @sub-cancels(i32 %a0) {
  %v1 = add i32 %a0, -22
  %v2 = sub i32 %v1, %a0
  ret i32 %v2
}

define i32 @sub-cancels-in-difference(i32 %a1, i32 %a2, i32 %a3) {
  %v0 = sub i32 %a2, %a3
  %v1 = add i32 %a1, %v0
  %v2 = sub i32 %v1, %a2
  ret i32 %v2
}

define i32 @sub-cancels-inside(i32 %a1, i32 %a2, i32 %a3) {
  %v0 = add i32 %a2, %a3
  %v1 = add i32 %a1, %v0
  %v2 = sub i32 %v1, %a2
  ret i32 %v2
}

define i16 @sub-from-difference(i16 %a1, i16 %a2) {
  %v0 = sub i16 22, %a1
  %v1 = sub i16 %v0, %a2
  ret i16 %v1
}

define i32 @sub-inverted-low-bit(i32 %a1) {
  %v0 = and i32 %a1, 1
  %v1 = icmp eq i32 %v0, 0
  %v2 = zext i1 %v1 to i32
  %v3 = sub i32 2, %v2
  ret i32 %v3
}

define i8 @sub-inverted-sign(i8 %a1) {
  %v0 = xor i8 %a1, -1
  %v1 = lshr i8 %v0, 7
  %v2 = sub i8 16, %v1
  ret i8 %v2
}

define i32 @sub-low-bit-of-mask(i32 %a1, i32 %a2) {
  %v0 = or i32 %a2, -1
  %v1 = and i32 %v0, 1
  %v2 = sub i32 %a1, %v1
  ret i32 %v2
}

define i32 @sub-negated-product(i32 %a1, i32 %a2, i32 %a3) {
  %v0 = sub i32 0, %a2
  %v1 = mul i32 %v0, %a3
  %v2 = sub i32 %a1, %v1
  ret i32 %v2
}

define i8 @sub-negation(i8 %a1) {
  %v0 = mul i8 %a1, -1
  %v1 = mul i8 %v0, -1
  ret i8 %v1
}

define i64 @sub-not(i64 %a0) {
  %v0 = xor i64 %a0, -1
  %v1 = sub i64 7, %v0
  ret i64 %v1
}

define i32 @sub-own-difference(i32 %a1, i32 %a2) {
  %v0 = sub i32 %a1, %a2
  %v1 = sub i32 %a1, %v0
  ret i32 %v1
}

define i32 @sub-own-part(i32 %a1, i32 %a2) {
  %v0 = and i32 %a1, %a2
  %v1 = sub i32 %a1, %v0
  ret i32 %v1
}

define i8 @sub-self(i8 %a0) {
  %v0 = sub i8 %a0, %a0
  ret i8 %v0
}

define i64 @sub-sign(i64 %a1, i64 %a2) {
  %v0 = lshr i64 %a2, 63
  %v1 = sub i64 1, %v0
  %v2 = shl i64 %a1, %v1
  ret i64 %v2
}

define i8 @sub-sum-from-constant(i8 %a0) {
  %v1 = add i8 %a0, -128
  %v2 = mul i8 %v1, -1
  ret i8 %v2
}

define i64 @sub-top-bit(i64 %a1) {
  %v0 = shl i64 %a1, 63
  %v1 = sub i64 1048576, %v0
  %v2 = ashr i64 %v1, 63
  ret i64 %v2
}

define i32 @trunc-of-sext-inreg(i16 zeroext %a0) {
  %v0 = sext i16 %a0 to i64
  %v1 = or i64 %v0, %v0
  %v2 = trunc i64 %v1 to i32
  ret i32 %v2
}

define i64 @trunc-of-shl(i64 %a1) {
  %v0 = mul i64 %a1, 52776558133248
  ret i64 %v0
}

define i32 @undef-as-ones(i32 %a1, i32 %a2) {
  %v0 = or i32 32, 1
  %v1 = shl i32 %a2, %v0
  %v2 = or i32 %a1, %v1
  ret i32 %v2
}

define i32 @undef-as-zero(i8 %a0) {
  %v1 = shl i8 %a0, 3
  %v2 = lshr i8 %v1, -4
  %v3 = mul i8 %v2, %a0
  %v4 = zext i8 %v3 to i32
  ret i32 %v4
}

define i16 @undef-compared(i64 %a0, i32 %a7) {
  %v1 = shl i64 %a0, 8
  %v2 = trunc i64 %v1 to i32
  %v3 = and i32 %v2, %v2
  %v4 = ashr i32 %v3, 255
  %v5 = add i32 %v4, 65536
  %v6 = sub i32 %v5, 65536
  %v8 = icmp ult i32 %v6, %a7
  %v9 = zext i1 %v8 to i16
  ret i16 %v9
}

define i16 @undef-extended(i8 %a1) {
  %v0 = or i8 8, 1
  %v1 = shl i8 %a1, %v0
  %v2 = zext i8 %v1 to i16
  ret i16 %v2
}

define i8 @undef-resized(i8 signext %a1, i8 %a2) {
  %v0 = lshr i8 %a1, 8
  %v1 = and i8 %v0, -1
  %v2 = sub i8 %v1, %a2
  ret i8 %v2
}

define i32 @undef-selected(i32 %a0, i32 %a2) {
  %v1 = icmp uge i32 %a0, 741650377
  %v3 = select i1 %v1, i32 %a2, i32 %a2
  %v4 = ashr i32 %v3, 32768
  %v5 = select i1 %v1, i32 %a2, i32 %v4
  ret i32 %v5
}

define i16 @x86_64.adc-of-sum(i16 %a1, i16 %a2, i16 %a3) {
  %v0 = add i16 %a1, %a2
  %v1 = icmp ule i16 %a3, 0
  %v2 = zext i1 %v1 to i16
  %v3 = add i16 %v0, %v2
  ret i16 %v3
}

define i32 @x86_64.add-128(i32 %a1) {
  %v0 = add i32 %a1, 128
  ret i32 %v0
}

define i64 @x86_64.add-2-to-the-31(i64 %a0) {
  %v0 = sub nuw i64 %a0, -2147483648
  ret i64 %v0
}

define i32 @x86_64.add-to-cmov-arms(i16 zeroext %a1, i32 %a2) {
  %v0 = icmp slt i16 %a1, 8192
  %v1 = select i1 %v0, i32 67108864, i32 -7
  %v2 = add i32 %v1, %a2
  ret i32 %v2
}

define i8 @x86_64.all-ones-if-zero(ptr %a0, i8 %a1) {
  %v0 = getelementptr i8, ptr %a0, i64 -207
  %v1 = load i8, ptr %v0, align 1
  %v2 = icmp eq i8 %v1, 0
  %v3 = select i1 %v2, i8 -1, i8 %a1
  %v4 = lshr i8 7, %v3
  ret i8 %v4
}

define i16 @x86_64.all-ones-unless-zero(i8 %a0, i16 %a1) {
  %v9 = icmp eq i8 %a0, 0
  %v10 = select i1 %v9, i16 %a1, i16 -1
  ret i16 %v10
}

define i64 @x86_64.and-in-32-bits(i16 %a1, i64 %a2) {
  %v0 = zext i16 %a1 to i64
  %v1 = and i64 %v0, %a2
  ret i64 %v1
}

define i32 @x86_64.bit-test-immediate(i64 %a0, i32 %a1, i32 %a2) {
  %v0 = and i64 %a0, 17179869184
  %v1 = icmp eq i64 %v0, 0
  %v2 = select i1 %v1, i32 %a1, i32 %a2
  ret i32 %v2
}

define i16 @x86_64.cmov-by-scaling(i8 signext %a1) {
  %v0 = icmp slt i8 %a1, 0
  %v1 = select i1 %v0, i16 5, i16 0
  ret i16 %v1
}

define i32 @x86_64.cmov-same(i32 %a1) {
  %v0 = icmp ne i32 %a1, 0
  %v1 = select i1 %v0, i32 %a1, i32 0
  ret i32 %v1
}

define i8 @x86_64.compare-low-halves(i64 %a1) {
  %v0 = icmp uge i64 %a1, 3377699720527872
  %v1 = select i1 %v0, i8 32, i8 1
  ret i8 %v1
}

define i64 @x86_64.compare-with-zero(ptr %p) {
  %v0 = getelementptr i8, ptr %p, i64 32
  %v1 = load i64, ptr %v0, align 8
  %v2 = and i64 %v1, 4294967296
  %v3 = icmp sgt i64 %v2, 0
  %v4 = zext i1 %v3 to i64
  ret i64 %v4
}

define i64 @x86_64.condition-minus(i16 %a1, i16 %a2, i64 %a3) {
  %v0 = icmp uge i16 %a1, %a2
  %v1 = zext i1 %v0 to i64
  %v2 = sub i64 %v1, %a3
  ret i64 %v2
}

define i64 @x86_64.constant-minus-condition(i64 %a1) {
  %v0 = icmp ule i64 %a1, -2
  %v1 = zext i1 %v0 to i64
  %v2 = sub i64 -2, %v1
  ret i64 %v2
}

define i64 @x86_64.constant-minus-xor(i64 %a1) {
  %v0 = xor i64 %a1, -7
  %v1 = sub i64 22, %v0
  ret i64 %v1
}

define i64 @x86_64.constant-signed-32() {
  %v0 = sext i8 -128 to i64
  ret i64 %v0
}

define i32 @x86_64.difference-from-swapped-flags(i32 %a0, i32 %a1, i32 %a2) {
  %v0 = sub i32 %a1, %a0
  %v3 = sub i32 %a0, %a1
  %v1 = icmp sgt i32 %a0, %a1
  %v2 = select i1 %v1, i32 %v0, i32 %a2
  %v4 = mul i32 %v2, %v3
  ret i32 %v4
}

define i16 @x86_64.equal-to-least(i8 %a0) {
  %v0 = icmp eq i8 %a0, -128
  %v1 = sext i1 %v0 to i16
  ret i16 %v1
}

define i32 @x86_64.equal-to-negation(i64 %a1, i64 %a2) {
  %v0 = sub i64 0, %a1
  %v1 = icmp eq i64 %v0, %a2
  %v2 = sext i1 %v1 to i32
  ret i32 %v2
}

define i8 @x86_64.flip-sign-bit(i8 %a1) {
  %v0 = xor i8 %a1, -128
  ret i8 %v0
}

define i32 @x86_64.greatest-with-one(i8 zeroext %a1) {
  %v0 = icmp ugt i8 %a1, 1
  %v1 = select i1 %v0, i8 %a1, i8 1
  %v2 = zext i8 %v1 to i32
  ret i32 %v2
}

define i16 @x86_64.high-byte-of-word(i16 %a0) {
  %v1 = lshr i16 %a0, 8
  ret i16 %v1
}

define i16 @x86_64.load-aligned-word(ptr %a0) {
  %v0 = load i64, ptr %a0, align 8
  %v1 = add i64 %v0, 13
  %v2 = trunc i64 %v1 to i16
  ret i16 %v2
}

define i32 @x86_64.load-sign-extended(ptr %a0) {
  %v0 = load i16, ptr %a0, align 2
  %v1 = sext i16 %v0 to i32
  ret i32 %v1
}

define i32 @x86_64.mask-after-shift(i32 %a1) {
  %v0 = and i32 %a1, 524287
  %v1 = lshr i32 %v0, 15
  ret i32 %v1
}

define i16 @x86_64.mask-all-known(i8 %a0) {
  %v1 = and i8 %a0, %a0
  %v2 = zext i8 %v1 to i16
  %v3 = add i16 %v2, 2
  %v4 = ashr i16 %v3, 6
  ret i16 %v4
}

define i64 @x86_64.mask-as-negative(i64 %a1) {
  %v0 = lshr i64 %a1, 8
  %v1 = shl i64 %v0, 5
  ret i64 %v1
}

define i64 @x86_64.mask-low-part-64(i64 %a1, i64 %a2) {
  %v0 = and i64 %a1, 255
  %v1 = add i64 %v0, %a2
  ret i64 %v1
}

define i64 @x86_64.move-from-memory-if(ptr %a0, i16 %a1) {
  %v0 = load i64, ptr %a0, align 1
  %v1 = icmp ne i16 %a1, -21586
  %v2 = select i1 %v1, i64 %v0, i64 2
  ret i64 %v2
}

define i8 @x86_64.mul-by-power-minus-two(i64 %a0) {
  %v0 = mul i64 %a0, 14
  %v1 = trunc i64 %v0 to i8
  ret i8 %v1
}

define i16 @x86_64.mul-by-two-bits(ptr %a0) {
  %v0 = getelementptr i8, ptr %a0, i64 -10277747
  %v1 = load i16, ptr %v0, align 1
  %v2 = mul i16 %v1, 132
  ret i16 %v2
}

define i8 @x86_64.mul-in-three-steps(i8 %a1) {
  %v0 = mul i8 %a1, 11
  ret i8 %v0
}

define i8 @x86_64.multiply-bytes-memory(ptr %p, i8 %a1) {
  %v0 = getelementptr i8, ptr %p, i64 216
  %v1 = load i8, ptr %v0, align 1
  %v2 = mul i8 %a1, %v1
  ret i8 %v2
}

define i16 @x86_64.multiply-memory-immediate(ptr %a0) {
  %v0 = load i64, ptr %a0, align 8
  %v1 = mul i64 244, %v0
  %v2 = trunc i64 %v1 to i16
  ret i16 %v2
}

define i32 @x86_64.negation-is-equal(i32 %a1, i32 %a2) {
  %v0 = sub i32 0, %a2
  %v1 = icmp eq i32 %a1, %v0
  %v2 = zext i1 %v1 to i32
  ret i32 %v2
}

define i8 @x86_64.select-before-trunc(i8 %a1, i8 zeroext %a2, i8 signext %a3) {
  %v0 = icmp uge i8 %a1, -1
  %v1 = select i1 %v0, i8 %a2, i8 %a3
  ret i8 %v1
}

define i32 @x86_64.set-bit(i32 %a1, i32 %a2) {
  %v0 = shl i32 1, %a1
  %v1 = or i32 %v0, %a2
  ret i32 %v1
}

define i32 @x86_64.shift-flipped-count(i32 %a1, i32 %a2) {
  %v0 = lshr i32 %a1, 1
  %v1 = xor i32 %a2, 31
  %v2 = ashr i32 %v0, %v1
  ret i32 %v2
}

define i64 @x86_64.shift-inverted-count(i64 %a1, i64 %a2) {
  %v0 = sub i64 63, %a2
  %v1 = shl i64 %a1, %v0
  ret i64 %v1
}

define i32 @x86_64.shift-negated-count(i32 %a0) {
  %v0 = sub nuw nsw i32 1856, %a0
  %v1 = shl nsw i32 98, %v0
  ret i32 %v1
}

define i32 @x86_64.shift-offset-count(i32 %a0, i32 %a2) {
  %v1 = add i32 %a0, -128
  %v3 = lshr i32 %a2, %v1
  ret i32 %v3
}

define i8 @x86_64.sign-extend-odd(i8 %a1) {
  %v0 = shl i8 %a1, 1
  %v1 = ashr i8 %v0, 1
  ret i8 %v1
}

define i32 @x86_64.sub-of-adc(ptr %p, i64 %a1, i64 %a2) {
  %v0 = getelementptr i8, ptr %p, i64 224
  %v1 = load i32, ptr %v0, align 1
  %v2 = lshr i64 %a1, 14
  %v3 = icmp ugt i64 %v2, %a2
  %v4 = zext i1 %v3 to i32
  %v5 = add i32 %v1, %v4
  %v6 = mul i32 %v5, -1
  ret i32 %v6
}

define i8 @x86_64.test-before-trunc(i16 %a1) {
  %v0 = and i16 %a1, 768
  %v1 = icmp ne i16 %v0, 0
  %v2 = zext i1 %v1 to i8
  ret i8 %v2
}

define i64 @x86_64.test-by-shifting(i64 %a1) {
  %v0 = shl i64 %a1, 48
  %v1 = icmp ne i64 %v0, 0
  %v2 = zext i1 %v1 to i64
  ret i64 %v2
}

define i64 @x86_64.test-immediate(i64 %a1) {
  %v0 = or i64 %a1, 64
  %v1 = icmp eq i64 %v0, 64
  %v2 = zext i1 %v1 to i64
  ret i64 %v2
}

define i64 @x86_64.test-memory-immediate(ptr %p) {
  %v0 = getelementptr i8, ptr %p, i64 -8
  %v1 = load i64, ptr %v0, align 8
  %v2 = and i64 %v1, -7
  %v3 = icmp eq i64 %v2, 0
  %v4 = zext i1 %v3 to i64
  ret i64 %v4
}

define i64 @x86_64.test-register(i64 %a1) {
  %v0 = and i64 %a1, 8796092497920
  %v1 = icmp eq i64 %v0, 0
  %v2 = zext i1 %v1 to i64
  ret i64 %v2
}

define i64 @x86_64.test-shifted-down(i32 %a1, i32 %a2, i64 %a3) {
  %v0 = lshr i32 %a1, %a2
  %v1 = and i32 %v0, 1
  %v2 = icmp eq i32 %v1, 0
  %v3 = select i1 %v2, i64 %a3, i64 -281474976579585
  ret i64 %v3
}

define i32 @xor-cancels(i32 %a1, i32 %a2) {
  %v0 = xor i32 %a1, %a2
  %v1 = xor i32 %v0, %a1
  ret i32 %v1
}

define i16 @xor-disjoint(i16 %a0) {
  %v0 = shl i16 %a0, 8
  %v1 = xor i16 %v0, 1
  ret i16 %v1
}

define i8 @xor-own-part(i8 %a1) {
  %v0 = and i8 %a1, 1
  %v1 = xor i8 %v0, 1
  ret i8 %v1
}

define i8 @xor-self(i8 %a0) {
  %v0 = xor i8 %a0, %a0
  ret i8 %v0
}

define i32 @zext-before-shift(i8 %a1) {
  %v0 = zext i8 %a1 to i16
  %v1 = lshr i16 %v0, 1
  %v2 = zext i16 %v1 to i32
  ret i32 %v2
}

define i16 @zext-of-bare-trunc(i16 zeroext %a1, i16 zeroext %a2) {
  %v0 = lshr i16 %a1, %a2
  %v1 = and i16 %v0, 1
  %v2 = icmp ne i16 %v1, 0
  %v3 = zext i1 %v2 to i16
  ret i16 %v3
}
