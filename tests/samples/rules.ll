; Between them, these functions fire every rule of the model, and LLVM selects what is predicted for each. Each is named
; for a rule that none before it fires. A name with `x86_64.` or `aarch64.` is for that target alone, and one with
; `static.` for that relocation model.

@g = dso_local global [4 x i32] zeroinitializer, align 4
@h = external global i32

define i64 @add_wide_condition(i64 %a1, i32 %a2) {
  %v0 = add i64 %a1, 24
  %v1 = ashr i32 %a2, 20
  %v2 = icmp ule i32 %v1, -3
  %v3 = zext i1 %v2 to i64
  %v4 = add i64 %v0, %v3
  ret i64 %v4
}

define i64 @add_wide_disjoint_condition(i8 signext %a1) {
  %v0 = zext i8 %a1 to i16
  %v1 = icmp ule i16 %v0, 0
  %v2 = zext i1 %v1 to i64
  %v3 = add i64 %v2, 13401363115409408
  ret i64 %v3
}

define i8 @arithmetic_shifted_wide(i64 %a0) {
  %v0 = ashr i64 %a0, 32
  %v1 = trunc i64 %v0 to i8
  %v2 = sub i8 -16, %v1
  ret i8 %v2
}

define i64 @ashr_of_sext(i32 %a0) {
  %v1 = sext i32 %a0 to i64
  %v2 = ashr i64 %v1, 2
  ret i64 %v2
}

define i8 @constant_or_inverse(i64 %a1) {
  %v0 = icmp ugt i64 %a1, 16
  %v1 = sext i1 %v0 to i8
  %v2 = xor i8 %v1, 1
  ret i8 %v2
}

define i8 @constant_or_negation(i64 %a1) {
  %v0 = icmp ne i64 %a1, 100528
  %v1 = select i1 %v0, i8 1, i8 -1
  ret i8 %v1
}

define i64 @equal_constant(i64 %a1, i64 %a2) {
  %v0 = icmp eq i64 %a1, 63
  %v1 = select i1 %v0, i64 63, i64 65535
  %v2 = add i64 %v1, %a2
  ret i64 %v2
}

define i64 @extract_pair(i16 %a0, i8 %a6) {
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

define i16 @extract_signed(i16 %a1) {
  %v0 = lshr i16 %a1, 1
  %v1 = trunc i16 %v0 to i8
  %v2 = sext i8 %v1 to i16
  ret i16 %v2
}

define i8 @extract_signed_low(i64 %a0) {
  %v0 = lshr i64 %a0, 40
  %v1 = trunc i64 %v0 to i8
  %v2 = sext i8 %v1 to i16
  %v3 = add i16 %v2, -17
  %v4 = ashr i16 %v3, 15
  %v5 = trunc i16 %v4 to i8
  %v6 = add i8 %v5, -1
  ret i8 %v6
}

define i8 @increment_or_select(i8 %a1, i8 %a2, i8 %a3, i8 %a4) {
  %v0 = icmp sge i8 %a1, %a2
  %v1 = add i8 %a3, 1
  %v2 = select i1 %v0, i8 %v1, i8 %a4
  ret i8 %v2
}

define i32 @insert_constant(i32 %a1) {
  %v0 = and i32 %a1, -2097152
  %v1 = or i32 %v0, 1665942
  ret i32 %v1
}

define i8 @inversion_second(i64 %a1, i64 %a2, i8 %a3, i8 signext %a4) {
  %v0 = icmp sle i64 %a1, %a2
  %v1 = xor i8 %a3, -1
  %v2 = select i1 %v0, i8 %v1, i8 %a4
  ret i8 %v2
}

define i32 @invert_if(i32 %a1, i32 %a2) {
  %v0 = icmp ne i32 %a1, 0
  %v1 = sext i1 %v0 to i32
  %v2 = xor i32 %v1, %a2
  ret i32 %v2
}

define i32 @logical_not_shifted(i32 %a1) {
  %v0 = icmp sgt i32 %a1, 0
  %v1 = select i1 %v0, i32 %a1, i32 0
  ret i32 %v1
}

define i64 @long_multiply(i64 %a0) {
  %v0 = and i64 %a0, 173
  %v1 = mul i64 %v0, 249
  ret i64 %v1
}

define i64 @long_multiply_add(i64 %a0, i64 %a2) {
  %v1 = lshr i64 %a0, 63
  %v3 = sub i64 %a2, %v1
  %v4 = mul i64 %v1, 12
  %v5 = sub i64 %v4, %v3
  ret i64 %v5
}

define i64 @long_multiply_negate(i32 %a0, i32 %a1) {
  %v0 = zext i32 %a0 to i64
  %v1 = zext i32 %a1 to i64
  %v2 = mul i64 %v0, %v1
  %v3 = sub i64 0, %v2
  ret i64 %v3
}

define i64 @long_multiply_subtract(i32 %a1, i64 %a2, i16 signext %a3) {
  %v0 = zext i32 %a1 to i64
  %v1 = lshr i64 %a2, 35
  %v2 = zext i16 %a3 to i64
  %v3 = mul i64 %v1, %v2
  %v4 = sub i64 %v0, %v3
  ret i64 %v4
}

define i32 @mask_from_flags(i32 %a0, i32 %a1) {
  %v0 = trunc i32 %a0 to i16
  %v1 = zext i16 %v0 to i64
  %v2 = trunc i64 %v1 to i32
  %v3 = icmp ugt i64 %v1, 0
  %v4 = select i1 %v3, i32 %a1, i32 %v2
  %v5 = zext i32 %v4 to i64
  %v6 = trunc i64 %v5 to i32
  ret i32 %v6
}

define i64 @mask_low_32(i64 %a1) {
  %v0 = and i64 %a1, 4294967295
  ret i64 %v0
}

define i64 @masked_above_mask(i8 %a1, i64 %a2) {
  %v0 = icmp ugt i8 %a1, 1
  %v1 = select i1 %v0, i64 %a2, i64 1
  ret i64 %v1
}

define i8 @masked_below_power(i8 %a1) {
  %v0 = icmp uge i8 %a1, 8
  %v1 = zext i1 %v0 to i8
  %v2 = xor i8 %v1, 1
  ret i8 %v2
}

define i64 @merge_by_masks(i32 %a1, i64 %a2) {
  %v0 = ashr i32 %a1, 1
  %v1 = sext i32 %v0 to i64
  %v2 = and i64 %v1, -267386881
  %v3 = and i64 %a2, 267386880
  %v4 = or i64 %v2, %v3
  ret i64 %v4
}

define i16 @mul_as_negated_sum(i16 %a0) {
  %v0 = mul i16 %a0, -2049
  ret i16 %v0
}

define i64 @mul_as_sub_shift(i64 %a1) {
  %v0 = mul i64 %a1, -7
  ret i64 %v0
}

define i8 @mul_by_one_minus(i8 %a1, i8 %a2) {
  %v0 = sub i8 1, %a2
  %v1 = mul i8 %a1, %v0
  ret i8 %v1
}

define i64 @mul_by_successor(i64 %a0, i64 %a2) {
  %v1 = sub i64 %a0, -1
  %v3 = mul i64 %v1, %a2
  ret i64 %v3
}

define i16 @multiply_negation(i16 %a1, i16 %a2) {
  %v0 = sub i16 0, %a1
  %v1 = mul i16 %v0, %a2
  ret i16 %v1
}

define i8 @negate_condition(i32 %a0) {
  %v0 = or i32 %a0, -257
  %v1 = sext i32 %v0 to i64
  %v2 = icmp slt i64 %v1, 65280
  %v3 = zext i1 %v2 to i8
  %v4 = xor i8 %v3, 1
  %v5 = sub i8 0, %v4
  ret i8 %v5
}

define i64 @negate_product(i64 %a1, i64 %a2) {
  %v0 = mul i64 %a1, %a2
  %v1 = sub i64 0, %v0
  ret i64 %v1
}

define i8 @negation_second(i8 %a0, i8 %a2) {
  %v1 = icmp sgt i8 %a0, -128
  %v3 = mul i8 %a2, -64
  %v4 = select i1 %v1, i8 %v3, i8 %a0
  ret i8 %v4
}

define i32 @not_of_xor(i32 %a1, i32 %a2) {
  %v0 = xor i32 %a1, %a2
  %v1 = xor i32 %v0, -1
  ret i32 %v1
}

define i32 @not_of_xor_shifted(ptr %p, i32 %a1) {
  %v0 = getelementptr i8, ptr %p, i64 264
  %v1 = load i32, ptr %v0, align 4
  %v2 = shl i32 %a1, 24
  %v3 = xor i32 %v2, -1
  %v4 = xor i32 %v1, %v3
  ret i32 %v4
}

define i32 @not_shifted(i8 %a1) {
  %v0 = icmp sgt i8 %a1, -1
  %v1 = sext i1 %v0 to i32
  ret i32 %v1
}

define i32 @one_or_minus_one(i32 %a0) {
  %v0 = icmp eq i32 %a0, 1
  %v1 = select i1 %v0, i32 1, i32 -1
  ret i32 %v1
}

define i8 @or_condition(i16 %a0, i16 %a1, i8 %a2) {
  %v0 = icmp eq i16 %a0, %a1
  %v1 = zext i1 %v0 to i8
  %v2 = ashr i8 %v1, %a2
  %v3 = or i8 %v2, %v1
  ret i8 %v3
}

define i8 @sbc_of_difference(ptr %p, i8 zeroext %a1, i32 %a2) {
  %v0 = getelementptr i8, ptr %p, i64 32
  %v1 = load i8, ptr %v0, align 8
  %v2 = sub i8 %a1, %v1
  %v3 = or i32 %a2, 24
  %v4 = icmp ult i32 %v3, 24
  %v5 = zext i1 %v4 to i8
  %v6 = sub i8 %v2, %v5
  ret i8 %v6
}

define i32 @select_if_wrapped(i32 %a0, i32 %a1, i32 %a2) {
  %v0 = add i32 %a0, %a1
  %v1 = icmp ult i32 %v0, %a1
  %v2 = select i1 %v1, i32 %v0, i32 %a2
  ret i32 %v2
}

define i16 @set_if_wrapped(i32 %a1, i32 %a2) {
  %v0 = add i32 %a1, %a2
  %v1 = icmp ult i32 %v0, %a1
  %v2 = zext i1 %v1 to i16
  ret i16 %v2
}

define i32 @settled_immediate(i16 %a1) {
  %v0 = xor i16 %a1, -2049
  %v1 = icmp sle i16 %v0, 0
  %v2 = sext i1 %v1 to i32
  ret i32 %v2
}

define i64 @shift_before_mask(i8 %a0) {
  %v1 = zext i8 %a0 to i64
  %v2 = shl i64 %v1, 15
  ret i64 %v2
}

define i32 @shifted_term_last(i32 %a1, i32 %a2) {
  %v0 = mul i32 %a1, 31
  %v1 = add i32 %v0, %a2
  ret i32 %v1
}

define i32 @shl_of_sext_inreg(i8 %a1) {
  %v0 = sext i8 %a1 to i32
  %v1 = mul i32 %v0, 31
  ret i32 %v1
}

define i32 @sign_of_extended(i32 %a0) {
  %v1 = sext i32 %a0 to i64
  %v2 = icmp sle i64 %v1, -1
  %v3 = select i1 %v2, i32 %a0, i32 2078232546
  ret i32 %v3
}

define i16 @sign_of_narrow(i8 %a1) {
  %v0 = icmp slt i8 %a1, 0
  %v1 = select i1 %v0, i16 24, i16 -1
  ret i16 %v1
}

define i8 @sign_or_one(i8 %a1) {
  %v0 = icmp sgt i8 %a1, -1
  %v1 = select i1 %v0, i8 1, i8 -1
  ret i8 %v1
}

define i64 @sub_wide_below(i8 signext %a1, i8 %a2) {
  %v0 = icmp ult i8 %a1, %a2
  %v1 = zext i1 %v0 to i64
  %v2 = mul i64 %v1, -1
  ret i64 %v2
}

define i64 @unequal_constant(ptr %p, i64 %a1, i64 %a2) {
  %v0 = icmp ne i64 %a1, 65535
  %v1 = getelementptr i8, ptr %p, i64 240
  %v2 = load i64, ptr %v1, align 8
  %v3 = select i1 %v0, i64 %v2, i64 65535
  %v4 = mul i64 %v3, %a2
  ret i64 %v4
}

define i8 @above_half(i8 %a0) {
  %v1 = icmp uge i8 %a0, -128
  %v2 = sext i1 %v1 to i8
  ret i8 %v2
}

define i32 @add_cancels(i32 %a1, i32 %a2) {
  %v0 = sub i32 %a1, %a2
  %v1 = add i32 %v0, %a2
  ret i32 %v1
}

define i64 @add_cancels_inside(i64 %a1, i64 %a2) {
  %v0 = add i64 %a1, 63
  %v1 = add i64 %a2, 63
  %v2 = sub i64 %v0, %v1
  ret i64 %v2
}

define i32 @add_constant_minus(i32 %a1, i32 %a2) {
  %v0 = sub i32 %a2, -2
  %v1 = sub i32 %a1, %v0
  ret i32 %v1
}

define i64 @add_differences(i64 %a1, i64 %a2, i64 %a3) {
  %v0 = sub i64 %a1, %a2
  %v1 = sub i64 %a3, %a1
  %v2 = add i64 %v0, %v1
  ret i64 %v2
}

define i32 @add_inverted_low_bit(i64 %a1) {
  %v0 = and i64 %a1, 1
  %v1 = icmp eq i64 %v0, 0
  %v2 = zext i1 %v1 to i32
  %v3 = add i32 %v2, 1
  ret i32 %v3
}

define i64 @add_inverted_sign(i64 %a1) {
  %v0 = xor i64 %a1, -1
  %v1 = lshr i64 %v0, 63
  %v2 = add i64 %v1, -9223372036854775808
  ret i64 %v2
}

define i32 @add_low_bit_of_mask(i32 %a0, i32 %a1) {
  %v0 = ashr i32 %a0, 31
  %v1 = and i32 %v0, 1
  %v2 = add i32 %v1, %a1
  %v3 = mul i32 %v2, %v0
  ret i32 %v3
}

define i8 @add_mask_of_bit(i8 signext %a1, i8 zeroext %a2) {
  %v0 = shl i8 %a1, 7
  %v1 = add i8 %v0, 7
  %v2 = ashr i8 %v1, 7
  %v3 = ashr i8 %a2, 6
  %v4 = add i8 %v2, %v3
  ret i8 %v4
}

define i8 @add_negation(i8 zeroext %a1, i8 %a2) {
  %v0 = sub i8 0, %a1
  %v1 = add i8 %v0, %a2
  ret i8 %v1
}

define i8 @add_one_to_mask(i32 %a1) {
  %v0 = icmp eq i32 %a1, 9
  %v1 = sext i1 %v0 to i8
  %v2 = add i8 %v1, 1
  ret i8 %v2
}

define i32 @add_shifted_negation(i32 %a1, i32 %a2) {
  %v0 = icmp ugt i32 %a1, %a2
  %v1 = sext i1 %v0 to i32
  %v2 = mul i32 %v1, 31
  ret i32 %v2
}

define i8 @add_to_difference(i8 %a1) {
  %v0 = sub i8 -1, %a1
  %v1 = add i8 %v0, 2
  ret i8 %v1
}

define i8 @add_to_disjoint(i8 zeroext %a1) {
  %v0 = xor i8 %a1, -128
  %v1 = add i8 %v0, 3
  ret i8 %v1
}

define i32 @add_to_own_multiple(i32 %a1) {
  %v0 = mul i32 %a1, 16
  %v1 = add i32 %v0, %a1
  ret i32 %v1
}

define i32 @add_two_differences(i32 %a1, i64 %a2, i32 %a3) {
  %v0 = mul i64 %a2, -2
  %v1 = icmp uge i64 %v0, 0
  %v2 = zext i1 %v1 to i32
  %v3 = sub i32 %a1, %v2
  %v4 = sub i32 %a3, 255
  %v5 = sub i32 %v3, %v4
  ret i32 %v5
}

define i16 @and_before_extension(i8 %a1) {
  %v0 = and i8 %a1, 7
  %v1 = sext i8 %v0 to i16
  %v2 = and i16 %v1, 255
  ret i16 %v2
}

define i64 @and_makes_zload(ptr %p) {
  %v0 = getelementptr i8, ptr %p, i64 0
  %v1 = load i32, ptr %v0, align 4
  %v2 = and i32 %v1, 2
  %v3 = icmp eq i32 %v2, 2
  %v4 = zext i1 %v3 to i64
  ret i64 %v4
}

define i64 @and_narrows_load(ptr %p) {
  %v0 = getelementptr i8, ptr %p, i64 216
  %v1 = load i64, ptr %v0, align 1
  %v2 = and i64 %v1, 4294967295
  ret i64 %v2
}

define i32 @and_narrows_loads(ptr %a0, i16 %a2) {
  %v1 = load i16, ptr %a0, align 2
  %v3 = and i16 %a2, %v1
  %v4 = zext i16 %v3 to i32
  ret i32 %v4
}

define i32 @and_undoes_sext(i8 %a0) {
  %v0 = sext i8 %a0 to i32
  %v1 = and i32 %v0, 255
  %v2 = mul i32 %v1, %v0
  ret i32 %v2
}

define i16 @and_with_own_inverse(i16 %a1) {
  %v0 = xor i16 %a1, -1
  %v1 = and i16 %v0, %a1
  ret i16 %v1
}

define i8 @and_within_or(i8 %a1) {
  %v0 = or i8 %a1, -3
  %v1 = and i8 %v0, -3
  ret i8 %v1
}

define i16 @anyext_load_further(ptr %p) {
  %v0 = getelementptr i8, ptr %p, i64 -32
  %v1 = load i16, ptr %v0, align 8
  %v2 = ashr i16 %v1, 8
  ret i16 %v2
}

define i32 @anyext_of_comparison(ptr %p, i32 %a1) {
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

define i8 @are_all_bits_set(i8 zeroext %a1, i32 %a2) {
  %v0 = lshr i8 %a1, 7
  %v1 = zext i8 %v0 to i32
  %v2 = lshr i32 %v1, 3
  %v3 = and i32 %a2, %v2
  %v4 = icmp ne i32 %v2, %v3
  %v5 = sext i1 %v4 to i8
  ret i8 %v5
}

define i32 @are_no_bits_added(i64 %a1, i64 %a2) {
  %v0 = or i64 %a2, %a1
  %v1 = icmp ne i64 %a1, %v0
  %v2 = sext i1 %v1 to i32
  ret i32 %v2
}

define i8 @arms_as_mask(i32 %a0, i8 %a1) {
  %v0 = icmp sgt i32 %a0, 255
  %v1 = sext i1 %v0 to i8
  %v2 = or i8 %v1, %a1
  ret i8 %v2
}

define i64 @arms_as_operand(i64 %a1) {
  %v0 = icmp ule i64 %a1, 0
  %v1 = select i1 %v0, i64 5, i64 -3
  %v2 = shl i64 255, %v1
  ret i64 %v2
}

define i32 @ashr_across_trunc(i64 %a1) {
  %v0 = ashr i64 %a1, 32
  %v1 = trunc i64 %v0 to i32
  %v2 = ashr i32 %v1, 2
  ret i32 %v2
}

define i64 @ashr_of_mask(i64 %a1) {
  %v0 = ashr i64 %a1, 63
  %v1 = ashr i64 %v0, 8
  ret i64 %v1
}

define i16 @ashr_of_shifted_difference(i16 %a1) {
  %v0 = shl i16 %a1, 8
  %v1 = sub i16 15, %v0
  %v2 = ashr i16 %v1, 8
  ret i16 %v2
}

define i32 @ashr_of_shifted_sum(i32 %a1) {
  %v0 = shl i32 %a1, 16
  %v1 = add i32 %v0, 255
  %v2 = ashr i32 %v1, 16
  ret i32 %v2
}

define i16 @ashr_of_shl(i16 signext %a1) {
  %v0 = shl i16 %a1, 4
  %v1 = ashr i16 %v0, 8
  ret i16 %v1
}

define i8 @ashr_twice(i8 %a0) {
  %v1 = ashr i8 %a0, 4
  %v2 = ashr i8 %v1, 4
  ret i8 %v2
}

define i8 @below_half(i8 %a0, i8 %a2) {
  %v1 = icmp ult i8 %a0, -128
  %v3 = select i1 %v1, i8 12, i8 %a2
  ret i8 %v3
}

define i8 @bit_equals_one(i8 %a1) {
  %v0 = and i8 %a1, 1
  %v1 = icmp eq i8 %v0, 1
  %v2 = zext i1 %v1 to i8
  ret i8 %v2
}

define i8 @cast_to_same_width(i16 %a1, i32 %a2) {
  %v0 = zext i16 %a1 to i32
  %v1 = and i32 %v0, -1572865
  %v2 = lshr i32 %v1, %a2
  %v3 = trunc i32 %v2 to i8
  %v4 = and i8 %v3, 1
  ret i8 %v4
}

define i64 @compare_comparison(i8 %a1, i64 %a2, i64 %a3) {
  %v0 = icmp eq i8 %a1, 5
  %v1 = zext i1 %v0 to i64
  %v2 = icmp eq i64 %v1, 0
  %v3 = select i1 %v2, i64 %a2, i64 %a3
  ret i64 %v3
}

define i8 @compare_flipped_bit(i64 %a1) {
  %v0 = icmp eq i64 %a1, -262144
  %v1 = zext i1 %v0 to i8
  %v2 = zext i8 %v1 to i32
  %v3 = or i32 %v2, 1
  %v4 = xor i32 %v3, 1
  %v5 = icmp ne i32 %v4, 1
  %v6 = sext i1 %v5 to i8
  ret i8 %v6
}

define i32 @compare_inverted(i32 %a1) {
  %v0 = xor i32 %a1, -1
  %v1 = icmp sgt i32 %v0, -1
  %v2 = select i1 %v1, i32 31, i32 -1
  ret i32 %v2
}

define i32 @compare_like_difference(i32 %a0, i32 %a1, i32 %a2) {
  %v0 = sub i32 %a1, %a0
  %v1 = icmp sgt i32 %a0, %a1
  %v2 = select i1 %v1, i32 %v0, i32 %a2
  ret i32 %v2
}

define i8 @compare_with_self(i64 %a0) {
  %v0 = icmp ugt i64 %a0, %a0
  %v1 = sext i1 %v0 to i8
  ret i8 %v1
}

define i32 @compared_constant_on_right(i8 %a0) {
  %v1 = zext i8 %a0 to i16
  %v2 = icmp slt i16 -1, %v1
  %v3 = sext i1 %v2 to i32
  ret i32 %v3
}

define i32 @count_masked_after_trunc(i32 %a0) {
  %v0 = and i32 %a0, 31
  %v1 = ashr i32 %a0, %v0
  ret i32 %v1
}

define i8 @disjoint_outwards(i8 %a0) {
  %v0 = shl i8 %a0, 2
  %v1 = sub i8 %v0, -1
  %v2 = add i8 %v1, %v0
  ret i8 %v2
}

define i64 @equal_before_sext(i8 %a0) {
  %v1 = sext i8 %a0 to i16
  %v2 = icmp ne i16 %v1, 8
  %v3 = zext i1 %v2 to i64
  ret i64 %v3
}

define i64 @equal_cancels(i16 %a1, i16 zeroext %a2, i16 %a3) {
  %v0 = xor i16 %a1, %a2
  %v1 = xor i16 %a1, %a3
  %v2 = icmp ne i16 %v0, %v1
  %v3 = zext i1 %v2 to i64
  ret i64 %v3
}

define i8 @equal_difference(i8 %a1) {
  %v0 = mul i8 %a1, -32
  %v1 = icmp eq i8 %v0, -32
  %v2 = sext i1 %v1 to i8
  ret i8 %v2
}

define i32 @equal_high_bits(i64 %a1) {
  %v0 = and i64 %a1, -33554432
  %v1 = icmp eq i64 %v0, -33554432
  %v2 = sext i1 %v1 to i64
  %v3 = trunc i64 %v2 to i32
  ret i32 %v3
}

define i8 @equal_low_part(i32 %a1) {
  %v0 = and i32 %a1, 255
  %v1 = icmp ne i32 %v0, 0
  %v2 = zext i1 %v1 to i8
  ret i8 %v2
}

define i64 @equal_own_operand(i32 %a1, i32 %a2) {
  %v0 = xor i32 %a1, %a2
  %v1 = icmp ne i32 %v0, %a1
  %v2 = sext i1 %v1 to i64
  ret i64 %v2
}

define i64 @equal_own_second(i16 signext %a1, i16 %a2) {
  %v0 = add i16 %a1, %a2
  %v1 = icmp ne i16 %v0, %a2
  %v2 = zext i1 %v1 to i64
  ret i64 %v2
}

define i32 @equal_sum(i32 %a0, i32 %a1, i32 %a2, i32 %a3) {
  %v0 = icmp ult i32 %a0, %a1
  %v1 = select i1 %v0, i32 5, i32 9
  %v2 = icmp eq i32 %v1, 5
  %v3 = select i1 %v2, i32 %a2, i32 %a3
  ret i32 %v3
}

define i64 @equal_to_subtrahend(i64 %a0, i64 %a1) {
  %v0 = sub i64 %a1, %a0
  %v1 = icmp eq i64 %v0, %a0
  %v2 = zext i1 %v1 to i64
  ret i64 %v2
}

define i64 @equal_xor(i16 zeroext %a0) {
  %v0 = icmp ult i16 %a0, -1
  %v1 = zext i1 %v0 to i64
  ret i64 %v1
}

define i64 @extend_load_further(ptr %p) {
  %v0 = getelementptr i8, ptr %p, i64 32
  %v1 = load i64, ptr %v0, align 8
  %v2 = lshr i64 %v1, 8
  %v3 = and i64 %v2, 255
  ret i64 %v3
}

define i8 @extend_load_under_logic(ptr %a0) {
  %v0 = load i8, ptr %a0, align 1
  %v1 = and i8 %v0, 7
  %v2 = lshr i8 %v0, %v1
  ret i8 %v2
}

define i8 @extension_narrows_load(ptr %a0) {
  %v0 = load i64, ptr %a0, align 8
  %v1 = trunc i64 %v0 to i8
  ret i8 %v1
}

define i8 @fold_shift(i8 signext %a1) {
  %v0 = ashr i8 %a1, 5
  %v1 = lshr i8 %v0, 5
  ret i8 %v1
}

define i64 @hoisted_on_right(i64 %a0) {
  %v0 = mul i64 81985529216486895, %a0
  %v1 = xor i64 %v0, 81985529216486895
  ret i64 %v1
}

define i16 @logic_before_mask(i16 %a1, i16 %a2, i16 %a3) {
  %v0 = and i16 %a1, %a2
  %v1 = and i16 %a3, %a2
  %v2 = xor i16 %v0, %v1
  ret i16 %v2
}

define i8 @logic_before_shift(i8 signext %a1, i8 signext %a2) {
  %v0 = shl i8 %a1, 1
  %v1 = shl i8 %a2, 1
  %v2 = xor i8 %v0, %v1
  ret i8 %v2
}

define i32 @lshr_across_trunc(i64 %a1) {
  %v0 = lshr i64 %a1, 32
  %v1 = trunc i64 %v0 to i32
  %v2 = lshr i32 %v1, 5
  ret i32 %v2
}

define i8 @lshr_across_trunc_masked(i32 %a1) {
  %v0 = lshr i32 %a1, 4
  %v1 = trunc i32 %v0 to i8
  %v2 = lshr i8 %v1, 1
  ret i8 %v2
}

define i64 @lshr_before_anyext(i64 %a1) {
  %v0 = add i64 %a1, 3
  %v1 = lshr i64 %v0, 8
  %v2 = and i64 %v1, 255
  ret i64 %v2
}

define i64 @lshr_of_shl(ptr %p) {
  %v0 = getelementptr i8, ptr %p, i64 144
  %v1 = load i16, ptr %v0, align 8
  %v2 = shl i16 %v1, 1
  %v3 = lshr i16 %v2, 8
  %v4 = zext i16 %v3 to i64
  ret i64 %v4
}

define i8 @mask_as_shifts(i8 %a0, i8 %a1) {
  %v0 = lshr i8 -1, %a0
  %v1 = and i8 %v0, %a1
  ret i8 %v1
}

define i8 @mul_before_shl(i8 %a1, i8 %a2) {
  %v0 = shl i8 %a1, 5
  %v1 = mul i8 %v0, %a2
  ret i8 %v1
}

define i64 @mul_by_one(i64 %a1) {
  %v0 = mul i64 1, %a1
  ret i64 %v0
}

define i8 @mul_of_shl(i8 %a0) {
  %v1 = shl i8 %a0, 3
  %v2 = mul i8 %v1, 7
  ret i8 %v2
}

define i64 @mul_of_sum(i16 signext %a0) {
  %v0 = trunc i16 %a0 to i8
  %v1 = zext i8 %v0 to i32
  %v2 = sext i32 %v1 to i64
  %v3 = add i64 %v2, 26
  %v4 = add i64 %v3, 4294967295
  %v5 = mul i64 %v4, 252
  ret i64 %v5
}

define i64 @negate_sign(i64 %a1) {
  %v0 = ashr i64 %a1, 63
  %v1 = sub i64 0, %v0
  ret i64 %v1
}

define i8 @negate_top_bit(i8 %a1) {
  %v0 = xor i8 %a1, 88
  %v1 = shl i8 %v0, 7
  %v2 = mul i8 %v1, -16
  ret i8 %v2
}

define i32 @never_beyond(i32 %a1, i32 %a2, i32 %a3, i32 %a4) {
  %v0 = icmp eq i32 %a1, 0
  %v1 = icmp slt i32 %a2, -2147483648
  %v2 = mul i32 %a3, -2147483648
  %v3 = select i1 %v1, i32 %v2, i32 %a4
  %v4 = select i1 %v0, i32 %v3, i32 %a4
  ret i32 %v4
}

define i8 @not_of_decrement(i8 %a1) {
  %v0 = add i8 %a1, -1
  %v1 = xor i8 %v0, -1
  ret i8 %v1
}

define i8 @not_of_masked(i8 %a1) {
  %v0 = and i8 %a1, 1
  %v1 = xor i8 %v0, -1
  ret i8 %v1
}

define i32 @not_of_negation(i32 %a1) {
  %v0 = sub i32 0, %a1
  %v1 = xor i32 %v0, -1
  ret i32 %v1
}

define i64 @not_of_single_bit(i64 %a1, i64 %a2) {
  %v0 = shl i64 1, %a2
  %v1 = xor i64 %v0, -1
  %v2 = and i64 %a1, %v1
  ret i64 %v2
}

define i16 @not_plus_one(i16 %a1) {
  %v0 = xor i16 %a1, -1
  %v1 = add i16 %v0, 1
  ret i16 %v1
}

define i32 @not_plus_one_inside(i32 %a1, i32 %a2) {
  %v0 = xor i32 %a1, -1
  %v1 = add i32 %v0, %a2
  %v2 = add i32 %v1, 1
  ret i32 %v2
}

define i8 @or_absorbs_and(i64 %a0) {
  %v0 = trunc i64 %a0 to i8
  %v1 = and i8 %v0, %v0
  %v2 = or i8 %v1, %v0
  %v3 = xor i8 %v2, 1
  ret i8 %v3
}

define i64 @or_absorbs_not(i64 %a1, i64 %a2) {
  %v0 = xor i64 %a2, -1
  %v1 = and i64 %a1, %v0
  %v2 = or i64 %v1, %a2
  ret i64 %v2
}

define i8 @or_absorbs_xor(i8 zeroext %a0, i8 signext %a1) {
  %v0 = xor i8 2, %a0
  %v1 = or i8 %v0, 2
  %v2 = ashr i8 %v1, %a1
  ret i8 %v2
}

define i32 @or_before_mask(i8 %a0) {
  %v1 = zext i8 %a0 to i32
  %v2 = or i32 %v1, 2
  ret i32 %v2
}

define i32 @or_known_bits(i32 %a1) {
  %v0 = and i32 %a1, 8
  %v1 = or i32 %v0, 11
  ret i32 %v1
}

define i64 @or_of_masks(i64 %a1, i64 %a2) {
  %v0 = and i64 %a1, 65535
  %v1 = and i64 %a2, 65535
  %v2 = or i64 %v0, %v1
  ret i64 %v2
}

define i32 @or_of_same_masked(i32 %a1, i32 %a2, i32 %a3) {
  %v0 = sub i32 %a2, 8
  %v1 = and i32 %a1, %v0
  %v2 = and i32 %a1, %a3
  %v3 = or i32 %v1, %v2
  ret i32 %v3
}

define i16 @own_operand_equal(i32 %a1, i32 %a2) {
  %v0 = sub i32 %a1, %a2
  %v1 = icmp ne i32 %a1, %v0
  %v2 = zext i1 %v1 to i16
  ret i16 %v2
}

define i64 @own_second_equal(i64 %a1, i64 %a2) {
  %v0 = xor i64 %a2, %a1
  %v1 = icmp ne i64 %a1, %v0
  %v2 = zext i1 %v1 to i64
  %v3 = mul i64 %v2, 128
  ret i64 %v3
}

define i16 @repeated_else(i16 %a0, i16 %a1, i8 %a6) {
  %v2 = mul i16 %a0, %a1
  %v3 = ashr i16 %v2, 0
  %v4 = sext i16 %v3 to i64
  %v5 = icmp ugt i64 %v4, 281474976710655
  %v7 = select i1 %v5, i8 -105, i8 %a6
  %v8 = select i1 %v5, i8 %v7, i8 %a6
  %v9 = sext i8 %v8 to i16
  ret i16 %v9
}

define i64 @repeated_operand(i64 %a1, i64 %a2) {
  %v0 = or i64 %a1, %a2
  %v1 = or i64 %v0, %a1
  ret i64 %v1
}

define i32 @repeated_then(i32 %a0, i32 %a1) {
  %v2 = add i32 %a0, %a1
  %v3 = lshr i32 %v2, 16
  %v4 = icmp uge i32 %v3, %v2
  %v5 = select i1 %v4, i32 %v3, i32 -5
  %v6 = select i1 %v4, i32 %v3, i32 %v5
  %v7 = add i32 %v6, %v2
  ret i32 %v7
}

define i8 @reuse_partial_result(i8 %a0, i8 %a1, i8 %a2, i8 %a3) {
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

define i32 @rotate_by_value(i32 %a1, i32 %a2) {
  %v0 = and i32 %a2, 31
  %v1 = shl i32 %a1, %v0
  %v2 = sub i32 0, %a2
  %v3 = and i32 %v2, 31
  %v4 = lshr i32 %a1, %v3
  %v5 = or i32 %v1, %v4
  ret i32 %v5
}

define i16 @select_between_loads(ptr %p, i64 %a1) {
  %v0 = icmp slt i64 %a1, 8
  %v1 = getelementptr i8, ptr %p, i64 312
  %v2 = load i16, ptr %v1, align 2
  %v3 = getelementptr i8, ptr %p, i64 24
  %v4 = load i16, ptr %v3, align 2
  %v5 = select i1 %v0, i16 %v2, i16 %v4
  ret i16 %v5
}

define i32 @select_by_one_bit(i32 %a1, i32 %a2) {
  %v0 = and i32 %a1, 536870912
  %v1 = icmp eq i32 %v0, 0
  %v2 = select i1 %v1, i32 0, i32 %a2
  ret i32 %v2
}

define i8 @select_complement(i8 %a1) {
  %v0 = icmp sgt i8 %a1, -1
  %v1 = select i1 %v0, i8 0, i8 -1
  %v2 = xor i8 %v1, 3
  ret i8 %v2
}

define i32 @select_inverted(i32 %a0, i32 %a2, i32 %a3) {
  %v0 = trunc i32 %a0 to i1
  %v1 = xor i1 %v0, true
  %v2 = select i1 %v1, i32 %a2, i32 %a3
  ret i32 %v2
}

define i8 @select_is_sext(i8 %a1) {
  %v0 = icmp ne i8 %a1, 8
  %v1 = select i1 %v0, i8 -1, i8 0
  ret i8 %v1
}

define i64 @select_is_sext_of_not(i8 %a1) {
  %v0 = icmp sgt i8 %a1, -1
  %v1 = select i1 %v0, i64 0, i64 -1
  ret i64 %v1
}

define i8 @select_is_shifted_bool(i8 %a1) {
  %v0 = icmp slt i8 %a1, 0
  %v1 = select i1 %v0, i8 4, i8 0
  ret i8 %v1
}

define i8 @select_is_zext(i8 %a1) {
  %v0 = icmp uge i8 %a1, 60
  %v1 = select i1 %v0, i8 1, i8 0
  ret i8 %v1
}

define i32 @select_is_zext_of_not(i8 %a1) {
  %v0 = icmp sgt i8 %a1, 0
  %v1 = select i1 %v0, i32 0, i32 1
  ret i32 %v1
}

define i16 @select_one_less(i16 %a1) {
  %v0 = icmp sgt i16 %a1, -1
  %v1 = select i1 %v0, i16 -2, i16 -1
  ret i16 %v1
}

define i8 @select_one_more(i8 %a0) {
  %v0 = icmp uge i8 %a0, -1
  %v1 = select i1 %v0, i8 13, i8 12
  ret i8 %v1
}

define i32 @select_ones_or(i64 %a1) {
  %v0 = icmp ne i64 %a1, 9
  %v1 = select i1 %v0, i32 -1, i32 24
  ret i32 %v1
}

define i64 @sext_inreg_narrows_load(ptr %a0) {
  %v0 = load i8, ptr %a0, align 1
  %v1 = ashr i8 %v0, 6
  %v2 = sext i8 %v1 to i64
  ret i64 %v2
}

define i8 @sext_inreg_of_anyload(ptr %a0, i8 %a1) {
  %v0 = load i8, ptr %a0, align 1
  %v1 = ashr i8 %v0, %a1
  %v2 = mul nuw nsw i8 %v0, %v1
  ret i8 %v2
}

define i32 @sext_inreg_of_lshr(i16 %a0) {
  %v1 = ashr i16 %a0, 2
  %v2 = sext i16 %v1 to i32
  ret i32 %v2
}

define i32 @sext_inreg_of_nonnegative(i32 %a1) {
  %v0 = shl i32 %a1, 31
  %v1 = trunc i32 %v0 to i8
  %v2 = sext i8 %v1 to i32
  ret i32 %v2
}

define i64 @sext_inreg_out_of_range(i8 zeroext %a1) {
  %v0 = sext i8 %a1 to i64
  %v1 = icmp eq i64 %v0, 255
  %v2 = zext i1 %v1 to i64
  ret i64 %v2
}

define i16 @sext_of_clean_trunc(i8 signext %a1) {
  %v0 = sext i8 %a1 to i16
  ret i16 %v0
}

define i64 @sext_of_decremented_zext(i8 %a1) {
  %v0 = zext i8 %a1 to i16
  %v1 = add i16 %v0, -1
  %v2 = sext i16 %v1 to i64
  ret i64 %v2
}

define i64 @sext_of_negated_zext(i8 %a1) {
  %v0 = zext i8 %a1 to i32
  %v1 = sub i32 0, %v0
  %v2 = sext i32 %v1 to i64
  ret i64 %v2
}

define i64 @sext_of_nonnegative(i8 %a0) {
  %v1 = lshr i8 %a0, 3
  %v2 = sext i8 %v1 to i64
  ret i64 %v2
}

define i32 @sext_of_not_bool(i32 %a0) {
  %v0 = trunc i32 %a0 to i1
  %v1 = xor i1 %v0, true
  %v2 = sext i1 %v1 to i32
  ret i32 %v2
}

define i16 @sext_of_sext_inreg(i16 %a1) {
  %v0 = shl i16 %a1, 8
  %v1 = ashr i16 %v0, 11
  ret i16 %v1
}

define i8 @shift_before_constant(i8 %a0) {
  %v0 = lshr i8 %a0, 4
  %v1 = mul i8 %v0, %v0
  ret i8 %v1
}

define i16 @shift_of_zero(i16 %a1) {
  %v0 = lshr i16 0, %a1
  ret i16 %v0
}

define i8 @shift_twice(i8 %a0) {
  %v1 = lshr i8 %a0, 2
  %v2 = lshr i8 %v1, 4
  ret i8 %v2
}

define i8 @shift_value_not_mask(i64 %a1, i64 %a2) {
  %v0 = shl i64 1, %a2
  %v1 = and i64 %a1, %v0
  %v2 = icmp ugt i64 %v1, 0
  %v3 = zext i1 %v2 to i8
  ret i8 %v3
}

define i16 @shl_across_extension(i8 zeroext %a1) {
  %v0 = shl i8 %a1, 7
  %v1 = zext i8 %v0 to i16
  %v2 = shl i16 %v1, 8
  ret i16 %v2
}

define i32 @shl_before_zext(i8 %a1) {
  %v0 = lshr i8 %a1, 1
  %v1 = zext i8 %v0 to i32
  %v2 = shl i32 %v1, 1
  ret i32 %v2
}

define i8 @shl_of_ashr(i8 %a1) {
  %v0 = ashr i8 %a1, 5
  %v1 = shl i8 %v0, 5
  ret i8 %v1
}

define i8 @shl_of_product(i8 %a0) {
  %v1 = mul i8 %a0, 2
  %v2 = shl i8 %v1, 1
  ret i8 %v2
}

define i64 @shl_of_sum(i64 %a0) {
  %v1 = or i64 %a0, 2539
  %v2 = shl i64 %v1, 32
  ret i64 %v2
}

define i32 @sign_and_constant(i32 %a1) {
  %v0 = icmp slt i32 %a1, 0
  %v1 = select i1 %v0, i32 45, i32 0
  ret i32 %v1
}

define i32 @sign_mask_is_zero(i32 %a1) {
  %v0 = or i32 %a1, 2013265920
  %v1 = icmp ne i32 %v0, 2013265920
  %v2 = zext i1 %v1 to i32
  %v3 = ashr i32 %v2, 31
  %v4 = icmp eq i32 %v3, 0
  %v5 = sext i1 %v4 to i32
  %v6 = add i32 %v5, 22
  ret i32 %v6
}

define i64 @sign_of_ashr(i64 %a0) {
  %v1 = ashr i64 %a0, 1
  %v2 = lshr i64 %v1, 63
  ret i64 %v2
}

define i32 @sub_cancels(i32 %a0) {
  %v1 = add i32 %a0, -22
  %v2 = sub i32 %v1, %a0
  ret i32 %v2
}

define i32 @sub_cancels_in_difference(i32 %a1, i32 %a2, i32 %a3) {
  %v0 = sub i32 %a2, %a3
  %v1 = add i32 %a1, %v0
  %v2 = sub i32 %v1, %a2
  ret i32 %v2
}

define i32 @sub_cancels_inside(i32 %a1, i32 %a2, i32 %a3) {
  %v0 = add i32 %a2, %a3
  %v1 = add i32 %a1, %v0
  %v2 = sub i32 %v1, %a2
  ret i32 %v2
}

define i16 @sub_from_difference(i16 %a1, i16 %a2) {
  %v0 = sub i16 22, %a1
  %v1 = sub i16 %v0, %a2
  ret i16 %v1
}

define i32 @sub_inverted_low_bit(i32 %a1) {
  %v0 = and i32 %a1, 1
  %v1 = icmp eq i32 %v0, 0
  %v2 = zext i1 %v1 to i32
  %v3 = sub i32 2, %v2
  ret i32 %v3
}

define i8 @sub_inverted_sign(i8 %a1) {
  %v0 = xor i8 %a1, -1
  %v1 = lshr i8 %v0, 7
  %v2 = sub i8 16, %v1
  ret i8 %v2
}

define i32 @sub_low_bit_of_mask(i32 %a1, i32 %a2) {
  %v0 = or i32 %a2, -1
  %v1 = and i32 %v0, 1
  %v2 = sub i32 %a1, %v1
  ret i32 %v2
}

define i32 @sub_negated_product(i32 %a1, i32 %a2, i32 %a3) {
  %v0 = sub i32 0, %a2
  %v1 = mul i32 %v0, %a3
  %v2 = sub i32 %a1, %v1
  ret i32 %v2
}

define i8 @sub_negation(i8 %a1) {
  %v0 = mul i8 %a1, -1
  %v1 = mul i8 %v0, -1
  ret i8 %v1
}

define i64 @sub_not(i64 %a0) {
  %v0 = xor i64 %a0, -1
  %v1 = sub i64 7, %v0
  ret i64 %v1
}

define i32 @sub_own_difference(i32 %a1, i32 %a2) {
  %v0 = sub i32 %a1, %a2
  %v1 = sub i32 %a1, %v0
  ret i32 %v1
}

define i32 @sub_own_part(i32 %a1, i32 %a2) {
  %v0 = and i32 %a1, %a2
  %v1 = sub i32 %a1, %v0
  ret i32 %v1
}

define i8 @sub_self(i8 %a0) {
  %v0 = sub i8 %a0, %a0
  ret i8 %v0
}

define i64 @sub_sign(i64 %a1, i64 %a2) {
  %v0 = lshr i64 %a2, 63
  %v1 = sub i64 1, %v0
  %v2 = shl i64 %a1, %v1
  ret i64 %v2
}

define i8 @sub_sum_from_constant(i8 %a0) {
  %v1 = add i8 %a0, -128
  %v2 = mul i8 %v1, -1
  ret i8 %v2
}

define i64 @sub_top_bit(i64 %a1) {
  %v0 = shl i64 %a1, 63
  %v1 = sub i64 1048576, %v0
  %v2 = ashr i64 %v1, 63
  ret i64 %v2
}

define i32 @trunc_of_sext_inreg(i16 zeroext %a0) {
  %v0 = sext i16 %a0 to i64
  %v1 = or i64 %v0, %v0
  %v2 = trunc i64 %v1 to i32
  ret i32 %v2
}

define i64 @trunc_of_shl(i64 %a1) {
  %v0 = mul i64 %a1, 52776558133248
  ret i64 %v0
}

define i32 @undef_as_ones(i32 %a1, i32 %a2) {
  %v0 = or i32 32, 1
  %v1 = shl i32 %a2, %v0
  %v2 = or i32 %a1, %v1
  ret i32 %v2
}

define i32 @undef_as_zero(i8 %a0) {
  %v1 = shl i8 %a0, 3
  %v2 = lshr i8 %v1, -4
  %v3 = mul i8 %v2, %a0
  %v4 = zext i8 %v3 to i32
  ret i32 %v4
}

define i16 @undef_compared(i64 %a0, i32 %a7) {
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

define i16 @undef_extended(i8 %a1) {
  %v0 = or i8 8, 1
  %v1 = shl i8 %a1, %v0
  %v2 = zext i8 %v1 to i16
  ret i16 %v2
}

define i8 @undef_resized(i8 signext %a1, i8 %a2) {
  %v0 = lshr i8 %a1, 8
  %v1 = and i8 %v0, -1
  %v2 = sub i8 %v1, %a2
  ret i8 %v2
}

define i32 @undef_selected(i32 %a0, i32 %a2) {
  %v1 = icmp uge i32 %a0, 741650377
  %v3 = select i1 %v1, i32 %a2, i32 %a2
  %v4 = ashr i32 %v3, 32768
  %v5 = select i1 %v1, i32 %a2, i32 %v4
  ret i32 %v5
}

define i16 @adc_of_sum(i16 %a1, i16 %a2, i16 %a3) {
  %v0 = add i16 %a1, %a2
  %v1 = icmp ule i16 %a3, 0
  %v2 = zext i1 %v1 to i16
  %v3 = add i16 %v0, %v2
  ret i16 %v3
}

define i32 @add_128(i32 %a1) {
  %v0 = add i32 %a1, 128
  ret i32 %v0
}

define i64 @add_2_to_the_31(i64 %a0) {
  %v0 = sub nuw i64 %a0, -2147483648
  ret i64 %v0
}

define i32 @add_to_cmov_arms(i16 zeroext %a1, i32 %a2) {
  %v0 = icmp slt i16 %a1, 8192
  %v1 = select i1 %v0, i32 67108864, i32 -7
  %v2 = add i32 %v1, %a2
  ret i32 %v2
}

define i8 @all_ones_if_zero(ptr %a0, i8 %a1) {
  %v0 = getelementptr i8, ptr %a0, i64 -207
  %v1 = load i8, ptr %v0, align 1
  %v2 = icmp eq i8 %v1, 0
  %v3 = select i1 %v2, i8 -1, i8 %a1
  %v4 = lshr i8 7, %v3
  ret i8 %v4
}

define i16 @all_ones_unless_zero(i8 %a0, i16 %a1) {
  %v9 = icmp eq i8 %a0, 0
  %v10 = select i1 %v9, i16 %a1, i16 -1
  ret i16 %v10
}

define i64 @and_in_32_bits(i16 %a1, i64 %a2) {
  %v0 = zext i16 %a1 to i64
  %v1 = and i64 %v0, %a2
  ret i64 %v1
}

define i32 @bit_test_immediate(i64 %a0, i32 %a1, i32 %a2) {
  %v0 = and i64 %a0, 17179869184
  %v1 = icmp eq i64 %v0, 0
  %v2 = select i1 %v1, i32 %a1, i32 %a2
  ret i32 %v2
}

define i16 @cmov_by_scaling(i8 signext %a1) {
  %v0 = icmp slt i8 %a1, 0
  %v1 = select i1 %v0, i16 5, i16 0
  ret i16 %v1
}

define i32 @cmov_same(i32 %a1) {
  %v0 = icmp ne i32 %a1, 0
  %v1 = select i1 %v0, i32 %a1, i32 0
  ret i32 %v1
}

define i8 @compare_low_halves(i64 %a1) {
  %v0 = icmp uge i64 %a1, 3377699720527872
  %v1 = select i1 %v0, i8 32, i8 1
  ret i8 %v1
}

define i64 @compare_with_zero(ptr %p) {
  %v0 = getelementptr i8, ptr %p, i64 32
  %v1 = load i64, ptr %v0, align 8
  %v2 = and i64 %v1, 4294967296
  %v3 = icmp sgt i64 %v2, 0
  %v4 = zext i1 %v3 to i64
  ret i64 %v4
}

define i64 @condition_minus(i16 %a1, i16 %a2, i64 %a3) {
  %v0 = icmp uge i16 %a1, %a2
  %v1 = zext i1 %v0 to i64
  %v2 = sub i64 %v1, %a3
  ret i64 %v2
}

define i64 @constant_minus_condition(i64 %a1) {
  %v0 = icmp ule i64 %a1, -2
  %v1 = zext i1 %v0 to i64
  %v2 = sub i64 -2, %v1
  ret i64 %v2
}

define i64 @constant_minus_xor(i64 %a1) {
  %v0 = xor i64 %a1, -7
  %v1 = sub i64 22, %v0
  ret i64 %v1
}

define i64 @constant_signed_32() {
  %v0 = sext i8 -128 to i64
  ret i64 %v0
}

define i16 @equal_to_least(i8 %a0) {
  %v0 = icmp eq i8 %a0, -128
  %v1 = sext i1 %v0 to i16
  ret i16 %v1
}

define i32 @equal_to_negation(i64 %a1, i64 %a2) {
  %v0 = sub i64 0, %a1
  %v1 = icmp eq i64 %v0, %a2
  %v2 = sext i1 %v1 to i32
  ret i32 %v2
}

define i8 @flip_sign_bit(i8 %a1) {
  %v0 = xor i8 %a1, -128
  ret i8 %v0
}

define i32 @greatest_with_one(i8 zeroext %a1) {
  %v0 = icmp ugt i8 %a1, 1
  %v1 = select i1 %v0, i8 %a1, i8 1
  %v2 = zext i8 %v1 to i32
  ret i32 %v2
}

define i16 @high_byte_of_word(i16 %a0) {
  %v1 = lshr i16 %a0, 8
  ret i16 %v1
}

define i16 @load_aligned_word(ptr %a0) {
  %v0 = load i64, ptr %a0, align 8
  %v1 = add i64 %v0, 13
  %v2 = trunc i64 %v1 to i16
  ret i16 %v2
}

define i32 @load_sign_extended(ptr %a0) {
  %v0 = load i16, ptr %a0, align 2
  %v1 = sext i16 %v0 to i32
  ret i32 %v1
}

define i32 @mask_after_shift(i32 %a1) {
  %v0 = and i32 %a1, 524287
  %v1 = lshr i32 %v0, 15
  ret i32 %v1
}

define i16 @mask_all_known(i8 %a0) {
  %v1 = and i8 %a0, %a0
  %v2 = zext i8 %v1 to i16
  %v3 = add i16 %v2, 2
  %v4 = ashr i16 %v3, 6
  ret i16 %v4
}

define i64 @mask_as_negative(i64 %a1) {
  %v0 = lshr i64 %a1, 8
  %v1 = shl i64 %v0, 5
  ret i64 %v1
}

define i64 @mask_low_part_64(i64 %a1, i64 %a2) {
  %v0 = and i64 %a1, 255
  %v1 = add i64 %v0, %a2
  ret i64 %v1
}

define i64 @move_from_memory_if(ptr %a0, i16 %a1) {
  %v0 = load i64, ptr %a0, align 1
  %v1 = icmp ne i16 %a1, -21586
  %v2 = select i1 %v1, i64 %v0, i64 2
  ret i64 %v2
}

define i8 @mul_by_power_minus_two(i64 %a0) {
  %v0 = mul i64 %a0, 14
  %v1 = trunc i64 %v0 to i8
  ret i8 %v1
}

define i16 @mul_by_two_bits(ptr %a0) {
  %v0 = getelementptr i8, ptr %a0, i64 -10277747
  %v1 = load i16, ptr %v0, align 1
  %v2 = mul i16 %v1, 132
  ret i16 %v2
}

define i8 @mul_in_three_steps(i8 %a1) {
  %v0 = mul i8 %a1, 11
  ret i8 %v0
}

define i8 @multiply_bytes_memory(ptr %p, i8 %a1) {
  %v0 = getelementptr i8, ptr %p, i64 216
  %v1 = load i8, ptr %v0, align 1
  %v2 = mul i8 %a1, %v1
  ret i8 %v2
}

define i16 @multiply_memory_immediate(ptr %a0) {
  %v0 = load i64, ptr %a0, align 8
  %v1 = mul i64 244, %v0
  %v2 = trunc i64 %v1 to i16
  ret i16 %v2
}

define i32 @negation_is_equal(i32 %a1, i32 %a2) {
  %v0 = sub i32 0, %a2
  %v1 = icmp eq i32 %a1, %v0
  %v2 = zext i1 %v1 to i32
  ret i32 %v2
}

define i8 @select_before_trunc(i8 %a1, i8 zeroext %a2, i8 signext %a3) {
  %v0 = icmp uge i8 %a1, -1
  %v1 = select i1 %v0, i8 %a2, i8 %a3
  ret i8 %v1
}

define i32 @set_bit(i32 %a1, i32 %a2) {
  %v0 = shl i32 1, %a1
  %v1 = or i32 %v0, %a2
  ret i32 %v1
}

define i32 @shift_flipped_count(i32 %a1, i32 %a2) {
  %v0 = lshr i32 %a1, 1
  %v1 = xor i32 %a2, 31
  %v2 = ashr i32 %v0, %v1
  ret i32 %v2
}

define i64 @shift_inverted_count(i64 %a1, i64 %a2) {
  %v0 = sub i64 63, %a2
  %v1 = shl i64 %a1, %v0
  ret i64 %v1
}

define i32 @shift_negated_count(i32 %a0) {
  %v0 = sub nuw nsw i32 1856, %a0
  %v1 = shl nsw i32 98, %v0
  ret i32 %v1
}

define i32 @shift_offset_count(i32 %a0, i32 %a2) {
  %v1 = add i32 %a0, -128
  %v3 = lshr i32 %a2, %v1
  ret i32 %v3
}

define i8 @sign_extend_odd(i8 %a1) {
  %v0 = shl i8 %a1, 1
  %v1 = ashr i8 %v0, 1
  ret i8 %v1
}

define i32 @sub_of_adc(ptr %p, i64 %a1, i64 %a2) {
  %v0 = getelementptr i8, ptr %p, i64 224
  %v1 = load i32, ptr %v0, align 1
  %v2 = lshr i64 %a1, 14
  %v3 = icmp ugt i64 %v2, %a2
  %v4 = zext i1 %v3 to i32
  %v5 = add i32 %v1, %v4
  %v6 = mul i32 %v5, -1
  ret i32 %v6
}

define i8 @test_before_trunc(i16 %a1) {
  %v0 = and i16 %a1, 768
  %v1 = icmp ne i16 %v0, 0
  %v2 = zext i1 %v1 to i8
  ret i8 %v2
}

define i64 @test_by_shifting(i64 %a1) {
  %v0 = shl i64 %a1, 48
  %v1 = icmp ne i64 %v0, 0
  %v2 = zext i1 %v1 to i64
  ret i64 %v2
}

define i64 @test_immediate(i64 %a1) {
  %v0 = or i64 %a1, 64
  %v1 = icmp eq i64 %v0, 64
  %v2 = zext i1 %v1 to i64
  ret i64 %v2
}

define i64 @test_memory_immediate(ptr %p) {
  %v0 = getelementptr i8, ptr %p, i64 -8
  %v1 = load i64, ptr %v0, align 8
  %v2 = and i64 %v1, -7
  %v3 = icmp eq i64 %v2, 0
  %v4 = zext i1 %v3 to i64
  ret i64 %v4
}

define i64 @test_register(i64 %a1) {
  %v0 = and i64 %a1, 8796092497920
  %v1 = icmp eq i64 %v0, 0
  %v2 = zext i1 %v1 to i64
  ret i64 %v2
}

define i64 @test_shifted_down(i32 %a1, i32 %a2, i64 %a3) {
  %v0 = lshr i32 %a1, %a2
  %v1 = and i32 %v0, 1
  %v2 = icmp eq i32 %v1, 0
  %v3 = select i1 %v2, i64 %a3, i64 -281474976579585
  ret i64 %v3
}

define i32 @xor_cancels(i32 %a1, i32 %a2) {
  %v0 = xor i32 %a1, %a2
  %v1 = xor i32 %v0, %a1
  ret i32 %v1
}

define i16 @xor_disjoint(i16 %a0) {
  %v0 = shl i16 %a0, 8
  %v1 = xor i16 %v0, 1
  ret i16 %v1
}

define i8 @xor_own_part(i8 %a1) {
  %v0 = and i8 %a1, 1
  %v1 = xor i8 %v0, 1
  ret i8 %v1
}

define i8 @xor_self(i8 %a0) {
  %v0 = xor i8 %a0, %a0
  ret i8 %v0
}

define i32 @zext_before_shift(i8 %a1) {
  %v0 = zext i8 %a1 to i16
  %v1 = lshr i16 %v0, 1
  %v2 = zext i16 %v1 to i32
  ret i32 %v2
}

define i16 @zext_of_bare_trunc(i16 zeroext %a1, i16 zeroext %a2) {
  %v0 = lshr i16 %a1, %a2
  %v1 = and i16 %v0, 1
  %v2 = icmp ne i16 %v1, 0
  %v3 = zext i1 %v2 to i16
  ret i16 %v3
}

define float @extract_low_float(float %a) {
  %r = fneg float %a
  ret float %r
}

define double @clear_sign(double %a) {
  %r = call double @llvm.fabs.f64(double %a)
  ret double %r
}

define float @copy_sign(float %a, float %b) {
  %r = call float @llvm.copysign.f32(float %a, float %b)
  ret float %r
}

define double @vector_negated_immediate(double %a, double %b) {
  %r = call double @llvm.copysign.f64(double %a, double %b)
  ret double %r
}

define float @float_arithmetic(float %a) {
  %r = fadd float %a, 0x4059000000000000
  ret float %r
}

define double @float_from_pool(double %a) {
  %r = fmul double %a, 0x3FB999999999999A
  ret double %r
}

define float @float_arithmetic_(float %a) {
  %r = fsub float 0x0000000000000000, %a
  ret float %r
}

define float @extreme_of_number(float %a) {
  %r = call float @llvm.maxnum.f32(float %a, float 0x3FF0000000000000)
  ret float %r
}

define float @load_float(ptr %a) {
  %x = load float, ptr %a, align 4
  %r = call float @llvm.sqrt.f32(float %x)
  ret float %r
}

define double @resize_float(ptr %a) {
  %x = load float, ptr %a, align 4
  %r = fpext float %x to double
  ret double %r
}

define float @convert_from_memory(ptr %a) {
  %x = load i32, ptr %a, align 4
  %r = sitofp i32 %x to float
  ret float %r
}

define double @convert_integer(ptr %a) {
  %x = load i8, ptr %a, align 1
  %r = uitofp i8 %x to double
  ret double %r
}

define float @convert_integer_(ptr %a) {
  %x = load i16, ptr %a, align 2
  %r = sitofp i16 %x to float
  ret float %r
}

define float @from_unsigned_32(i32 %a) {
  %r = uitofp i32 %a to float
  ret float %r
}

define float @float_from_unsigned_64(i64 %a) {
  %r = uitofp i64 %a to float
  ret float %r
}

define double @double_from_unsigned_64(i64 %a) {
  %r = uitofp i64 %a to double
  ret double %r
}

define i32 @convert_float(float %a) {
  %r = fptoui float %a to i32
  ret i32 %r
}

define i64 @convert_low_lane(double %a) {
  %r = fptoui double %a to i64
  ret i64 %r
}

define i8 @to_narrow_integer(double %a) {
  %r = fptoui double %a to i8
  ret i8 %r
}

define i32 @convert_fixed_point(float %a) {
  %x = fmul float %a, 0x4030000000000000
  %r = fptosi float %x to i32
  ret i32 %r
}

define float @convert_lanes(float %a) {
  %x = fptosi float %a to i32
  %r = sitofp i32 %x to float
  ret float %r
}

define double @float_from_bits(i64 %a) {
  %r = bitcast i64 %a to double
  ret double %r
}

define i1 @bits_of_float(float %a, float %b) {
  %r = fcmp oeq float %a, %b
  ret i1 %r
}

define i32 @compare_floats(double %a, double %b) {
  %k = fcmp one double %a, %b
  %r = zext i1 %k to i32
  ret i32 %r
}

define i32 @compare_with_float_zero(double %a) {
  %k = fcmp olt double %a, 0x0000000000000000
  %r = zext i1 %k to i32
  ret i32 %r
}

define i32 @select_if_unequal(double %a, double %b, i32 %c, i32 %d) {
  %k = fcmp oeq double %a, %b
  %r = select i1 %k, i32 %c, i32 %d
  ret i32 %r
}

define float @select_float(float %a, float %b, float %c, float %d) {
  %k = fcmp ueq float %a, %b
  %r = select i1 %k, float %c, float %d
  ret float %r
}

define float @compare_to_mask_swapped(float %a, float %b, float %c) {
  %k = fcmp ogt float %a, %b
  %r = select i1 %k, float %c, float 0x0000000000000000
  ret float %r
}

define float @constants_from_table(float %a, float %b) {
  %k = fcmp ogt float %a, %b
  %r = select i1 %k, float 0x3FF0000000000000, float 0x4008000000000000
  ret float %r
}

define float @greatest_of_two(float %a, float %b) {
  %k = fcmp olt float %a, %b
  %r = select i1 %k, float %b, float %a
  ret float %r
}

define float @add_negated_product(float %a, float %b, float %c) {
  %x = fneg float %a
  %r = call float @llvm.fmuladd.f32(float %x, float %b, float %c)
  ret float %r
}

define float @negated_product(float %a, float %b) {
  %x = fmul float %a, %b
  %r = fneg float %x
  ret float %r
}

define float @absolute_difference(float %a, float %b) {
  %x = fsub float %a, %b
  %r = call float @llvm.fabs.f32(float %x)
  ret float %r
}

define void @store(ptr %a, ptr %b) {
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %b, i64 44, i1 false)
  ret void
}

define void @store_immediate(ptr %a) {
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 44, i1 false)
  ret void
}

define void @stores_merge(ptr %a) {
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 20, i1 false)
  ret void
}

define <4 x i32> @lanes_arithmetic(<4 x i32> %a, <4 x i32> %b) {
  %r = mul <4 x i32> %a, %b
  ret <4 x i32> %r
}

define <16 x i8> @fold_lanes(<16 x i8> %a) {
  %r = shl <16 x i8> %a, <i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3>
  ret <16 x i8> %r
}

define <16 x i8> @lanes_subtract_constant(<16 x i8> %a) {
  %r = ashr <16 x i8> %a, <i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3, i8 3>
  ret <16 x i8> %r
}

define <4 x i32> @lanes_double(<4 x i32> %a) {
  %r = shl <4 x i32> %a, <i32 1, i32 1, i32 1, i32 1>
  ret <4 x i32> %r
}

define <4 x i32> @aarch64.lanes_shift_right_each(<4 x i32> %a, <4 x i32> %b) {
  %r = lshr <4 x i32> %a, %b
  ret <4 x i32> %r
}

define <4 x i32> @lanes_increment(<4 x i32> %a) {
  %r = add <4 x i32> %a, <i32 1, i32 1, i32 1, i32 1>
  ret <4 x i32> %r
}

define <4 x i32> @constant_spread(<4 x i32> %a) {
  %r = add <4 x i32> %a, <i32 300, i32 300, i32 300, i32 300>
  ret <4 x i32> %r
}

define <4 x i32> @lanes_set_bits(<4 x i32> %a) {
  %r = or <4 x i32> %a, <i32 768, i32 768, i32 768, i32 768>
  ret <4 x i32> %r
}

define <2 x i64> @lanes_invert(<2 x i64> %a) {
  %r = xor <2 x i64> %a, <i64 -1, i64 -1>
  ret <2 x i64> %r
}

define <4 x i32> @lanes_arithmetic_(<4 x i32> %a) {
  %r = sub <4 x i32> zeroinitializer, %a
  ret <4 x i32> %r
}

define <4 x i32> @vector_from_pool(<4 x i32> %a) {
  %r = add <4 x i32> %a, <i32 1, i32 2, i32 3, i32 4>
  ret <4 x i32> %r
}

define i32 @extract_by_shuffle(<4 x i32> %a) {
  %r = extractelement <4 x i32> %a, i32 1
  ret i32 %r
}

define i16 @extract_lane(<8 x i16> %a) {
  %r = extractelement <8 x i16> %a, i32 3
  ret i16 %r
}

define i8 @extract_byte(<16 x i8> %a) {
  %r = extractelement <16 x i8> %a, i32 5
  ret i8 %r
}

define float @extract_float(<4 x float> %a) {
  %r = extractelement <4 x float> %a, i32 1
  ret float %r
}

define <4 x i32> @insert_lane(<4 x i32> %a, i32 %b) {
  %r = insertelement <4 x i32> %a, i32 %b, i32 0
  ret <4 x i32> %r
}

define <4 x i32> @insert_second(<4 x i32> %a, i32 %b) {
  %r = insertelement <4 x i32> %a, i32 %b, i32 1
  ret <4 x i32> %r
}

define <4 x i32> @insert_third(<4 x i32> %a, i32 %b) {
  %r = insertelement <4 x i32> %a, i32 %b, i32 2
  ret <4 x i32> %r
}

define <4 x i32> @insert_fourth(<4 x i32> %a, i32 %b) {
  %r = insertelement <4 x i32> %a, i32 %b, i32 3
  ret <4 x i32> %r
}

define <2 x i64> @insert_high_half(<2 x i64> %a, i64 %b) {
  %r = insertelement <2 x i64> %a, i64 %b, i32 1
  ret <2 x i64> %r
}

define <8 x i16> @insert_lane_(<8 x i16> %a, i16 %b) {
  %r = insertelement <8 x i16> %a, i16 %b, i32 1
  ret <8 x i16> %r
}

define <4 x float> @insert_float(<4 x float> %a, float %b) {
  %r = insertelement <4 x float> %a, float %b, i32 0
  ret <4 x float> %r
}

define <4 x i32> @build_by_insertion(i32 %a) {
  %r = insertelement <4 x i32> poison, i32 %a, i32 0
  ret <4 x i32> %r
}

define <4 x i32> @build_over_zeros(i32 %a) {
  %r = insertelement <4 x i32> zeroinitializer, i32 %a, i32 0
  ret <4 x i32> %r
}

define <4 x float> @build_float_over_zeros(float %a) {
  %r = insertelement <4 x float> zeroinitializer, float %a, i32 0
  ret <4 x float> %r
}

define <4 x i32> @load_lane_over_zeros(ptr %a) {
  %x = load i32, ptr %a, align 4
  %r = insertelement <4 x i32> zeroinitializer, i32 %x, i32 0
  ret <4 x i32> %r
}

define <16 x i8> @load_lane_alone(ptr %a) {
  %x = load i8, ptr %a, align 1
  %r = insertelement <16 x i8> poison, i8 %x, i32 0
  ret <16 x i8> %r
}

define <4 x i32> @load_lane(ptr %a, <4 x i32> %b) {
  %x = load i32, ptr %a, align 4
  %r = insertelement <4 x i32> %b, i32 %x, i32 2
  ret <4 x i32> %r
}

define <4 x i32> @shuffle_spreads_scalar(i32 %a) {
  %x = insertelement <4 x i32> poison, i32 %a, i32 0
  %r = shufflevector <4 x i32> %x, <4 x i32> poison, <4 x i32> zeroinitializer
  ret <4 x i32> %r
}

define <4 x float> @spread_float(float %a) {
  %x = insertelement <4 x float> poison, float %a, i32 0
  %r = shufflevector <4 x float> %x, <4 x float> poison, <4 x i32> zeroinitializer
  ret <4 x float> %r
}

define <2 x i64> @build_by_interleaving(i64 %a, i64 %b) {
  %x = insertelement <2 x i64> poison, i64 %a, i32 0
  %r = insertelement <2 x i64> %x, i64 %b, i32 1
  ret <2 x i64> %r
}

define void @store_low_lane(<4 x i32> %a, ptr %b) {
  %x = extractelement <4 x i32> %a, i32 0
  store i32 %x, ptr %b, align 4
  ret void
}

define <4 x i32> @bitcast_to_same_type(<4 x i32> %a, <4 x i32> %b) {
  %k = icmp slt <4 x i32> %a, %b
  %r = select <4 x i1> %k, <4 x i32> %a, <4 x i32> %b
  ret <4 x i32> %r
}

define <4 x i32> @lanes_compare(<4 x i32> %a, <4 x i32> %b) {
  %k = icmp ne <4 x i32> %a, %b
  %r = sext <4 x i1> %k to <4 x i32>
  ret <4 x i32> %r
}

define <4 x i32> @aarch64.shuffle_canonical(<2 x i32> %a) {
  %r = shufflevector <2 x i32> %a, <2 x i32> zeroinitializer, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  ret <4 x i32> %r
}

define i32 @export(i1 %a0, i32 %a3) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
entry:
  br i1 %a0, label %then1, label %else2
else2:
  br label %then1
then1:
  %v4 = phi i32 [ -2147483648, %entry ], [ %a3, %else2 ]
  ret i32 %v4
}

define i1 @never_before_itself(float %a0) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = fcmp olt float %a0, %a0
  ret i1 %v1
}

define i64 @high_product(i64 %a0) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = srem i64 %a0, 11
  ret i64 %v1
}

define i11 @store_in_pieces(i11 %a0, ptr %a1) {
  %v2 = getelementptr i11, ptr %a1, i64 1
  store i11 -8, ptr %v2, align 2
  ret i11 %a0
}

define i128 @expand_half(i64 %a0) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = sext i64 %a0 to i128
  ret i128 %v1
}

define void @x86_64.save_vectors(ptr %a, ...) {
  %list = alloca [24 x i8], align 16
  call void @llvm.lifetime.start.p0(ptr %list)
  call void @llvm.va_start.p0(ptr %list)
  call void %a(ptr %list)
  ret void
}

define i32 @shl_of_exact(i32 %a) {
  %x = lshr exact i32 %a, 3
  %r = shl i32 %x, 5
  ret i32 %r
}

define i32 @negate_unsigned(i32 %a) {
  %r = sub nuw i32 0, %a
  ret i32 %r
}

define i32 @clamp_by_signs(i32 %a) {
  %x = call i32 @llvm.smax.i32(i32 %a, i32 5)
  %r = call i32 @llvm.umin.i32(i32 %x, i32 99)
  ret i32 %r
}

define i32 @funnel_demanded(i32 %a, i32 %b) {
  %x = and i32 %a, 65535
  %r = call i32 @llvm.fshl.i32(i32 %x, i32 %b, i32 16)
  ret i32 %r
}

define i32 @rotate_of_mask(i32 %a, i32 %b) {
  %x = ashr i32 %a, 31
  %r = call i32 @llvm.fshl.i32(i32 %x, i32 %x, i32 %b)
  ret i32 %r
}

define i1 @bool_count(i1 %a) {
  %r = call i1 @llvm.ctlz.i1(i1 %a, i1 false)
  ret i1 %r
}

define i1 @compare_before_trunc(i64 %a) {
  %x = trunc nuw i64 %a to i32
  %r = icmp ult i32 %x, 77
  ret i1 %r
}

define i1 @compare_float_comparison(float %a, float %b) {
  %x = fcmp olt float %a, %b
  %r = icmp eq i1 %x, false
  ret i1 %r
}

define float @add_negated_double(float %a, float %b) {
  %x = fmul float %a, 0xC000000000000000
  %r = fadd float %x, %b
  ret float %r
}

define float @negate_across_cast(double %a) {
  %x = fneg double %a
  %y = fptrunc double %x to float
  %r = fneg float %y
  ret float %r
}

define i1 @add_unsigned_zero(float %a, float %b) {
  %x = fadd float %a, 0x0000000000000000
  %r = fcmp olt float %x, %b
  ret i1 %r
}

define double @convert_condition(i32 %a) {
  %x = icmp ult i32 %a, 7
  %r = uitofp i1 %x to double
  ret double %r
}

define double @convert_extended_condition(i32 %a) {
  %x = icmp ult i32 %a, 7
  %y = zext i1 %x to i32
  %r = sitofp i32 %y to double
  ret double %r
}

define i6 @x86_64.widen_odd_rotation(i6 %a, i6 %b) {
  %r = call i6 @llvm.fshl.i6(i6 %a, i6 %a, i6 2)
  ret i6 %r
}

define i32 @at_least_one(i32 %a) {
  %r = call i32 @llvm.umax.i32(i32 %a, i32 1)
  ret i32 %r
}

define i128 @cmov_by_both(float %a, float %b, i128 %c, i128 %d) {
  %x = fcmp oeq float %a, %b
  %r = select i1 %x, i128 %c, i128 %d
  ret i128 %r
}

define i32 @bit_as_sign(i32 %a, i32 %b) {
  %c = and i32 %a, 128
  %d = icmp eq i32 %c, 0
  %r = select i1 %d, i32 %b, i32 7
  ret i32 %r
}

define i32 @x86_64.saturate_decrement(i32 %a) {
  %r = call i32 @llvm.usub.sat.i32(i32 %a, i32 1)
  ret i32 %r
}

define i32 @select_is_abs(i32 %a) {
  %c = icmp slt i32 %a, 0
  %x = sub i32 0, %a
  %r = select i1 %c, i32 %x, i32 %a
  ret i32 %r
}

define i64 @x86_64.carry_alone(i64 %a, i64 %b) {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %z = add i128 %x, %y
  %h = lshr i128 %z, 64
  %r = trunc i128 %h to i64
  ret i64 %r
}

define i32 @expand_sign_test(i128 %a, ptr %port) {
entry:
  %r = icmp slt i128 %a, 0
  br i1 %r, label %yes, label %done
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i128 @expand_extreme_by_sign(i128 %a) {
  %r = call i128 @llvm.smax.i128(i128 %a, i128 0)
  ret i128 %r
}

define i128 @expand_extreme_by_halves(i128 %a) {
  %r = call i128 @llvm.umin.i128(i128 %a, i128 77)
  ret i128 %r
}

define i32 @x86_64.funnel_by_value(i32 %a, i32 %b, i32 %c) {
  %n = sub i32 32, %c
  %x = shl i32 %a, %c
  %y = lshr i32 %b, %n
  %r = or i32 %x, %y
  ret i32 %r
}

define i32 @swap_low_bytes_(i32 %a) {
  %x = shl i32 %a, 8
  %m = and i32 %x, 65280
  %y = lshr i32 %a, 8
  %n = and i32 %y, 255
  %r = or i32 %m, %n
  ret i32 %r
}

define i1 @same_operands(i32 %a, i32 %b) {
  %x = icmp slt i32 %a, %b
  %y = icmp eq i32 %a, %b
  %r = or i1 %x, %y
  ret i1 %r
}

define i1 @logic_on_masks(double %a, double %b) {
  %x = fcmp olt double %a, %b
  %y = fcmp ogt double %a, 0x3FF0000000000000
  %r = and i1 %x, %y
  ret i1 %r
}

define double @negated_if_negative(double %a) {
  %x = fcmp olt double %a, 0x0000000000000000
  %n = fneg double %a
  %r = select i1 %x, double %n, double %a
  ret double %r
}

define float @negate_nonnegative(i8 %a) {
  %x = uitofp i8 %a to float
  %r = fneg float %x
  ret float %r
}

define void @carry_in_place(ptr %a, i8 %b) {
  %x = load i8, ptr %a, align 1
  %k = icmp ult i8 %b, 9
  %z = zext i1 %k to i8
  %o = add i8 %x, %z
  store i8 %o, ptr %a, align 1
  ret void
}

define i32 @bit_inverted_by_test(i32 %a) {
  %x = lshr i32 %a, 3
  %y = and i32 %x, 1
  %r = xor i32 %y, 1
  ret i32 %r
}

define i32 @inverted_bit_by_test(i32 %a) {
  %x = xor i32 %a, -1
  %y = lshr i32 %x, 3
  %r = and i32 %y, 1
  ret i32 %r
}

define i32 @commuted_twin(i32 %a, i32 %b) {
  %x = mul i32 %a, %b
  %y = mul i32 %b, %a
  %z = shl i32 %x, %b
  %r = xor i32 %z, %y
  ret i32 %r
}

define i1 @x86_64.equal_to_infinity(double %a) {
  %r = fcmp oeq double %a, 0x7FF0000000000000
  ret i1 %r
}

define double @only_the_sign(double %a) {
  %r = call double @llvm.copysign.f64(double 0x0000000000000000, double %a)
  ret double %r
}

define i64 @x86_64.flags_unread(i128 %a, i128 %b) {
  %x = add i128 %a, %b
  %r = trunc i128 %x to i64
  ret i64 %r
}

define i128 @x86_64.no_carry_from_below(i128 %a0) {
  %v1 = call { i128, i1 } @llvm.uadd.with.overflow.i128(i128 %a0, i128 1237940039285380274899124224)
  %v2 = extractvalue { i128, i1 } %v1, 1
  %v3 = sext i1 %v2 to i128
  ret i128 %v3
}

define i8 @what_division_leaves(i8 %a, i8 %b) {
  %x = udiv i8 %a, %b
  %y = mul i8 %x, %b
  %r = sub i8 %a, %y
  ret i8 %r
}

define double @extreme_with_nonzero(double %a) {
  %x = fcmp ole double %a, 0x3FF0000000000000
  %r = select i1 %x, double 0x3FF0000000000000, double %a
  ret double %r
}

define i64 @bits_with_other_sign(double %a) {
  %x = fneg double %a
  %r = bitcast double %x to i64
  ret i64 %r
}

define double @other_sign_of_bits(i64 %a) {
  %x = bitcast i64 %a to double
  %r = fneg double %x
  ret double %r
}

define double @x86_64.logic_on_bits(double %a) {
  %x = bitcast double %a to i64
  %y = and i64 %x, 9223372036854775807
  %r = bitcast i64 %y to double
  ret double %r
}

define i32 @masked_merge(i32 %a, i32 %b, i32 %c) {
  %n = xor i32 %c, -1
  %x = and i32 %a, %c
  %y = and i32 %b, %n
  %r = or i32 %x, %y
  ret i32 %r
}

define i32 @x86_64.extremes_apart(i32 %a, i32 %b) {
  %x = call i32 @llvm.smax.i32(i32 %a, i32 %b)
  %y = call i32 @llvm.smin.i32(i32 %a, i32 %b)
  %r = sub i32 %x, %y
  ret i32 %r
}

define i32 @x86_64.above_or_zero(i32 %a, i32 %b) {
  %x = call i32 @llvm.umax.i32(i32 %a, i32 %b)
  %r = sub i32 %x, %b
  ret i32 %r
}

define i1 @fits_when_extended(i32 %a) {
  %x = add i32 %a, 128
  %r = icmp ult i32 %x, 256
  ret i1 %r
}

define i32 @extended_byte_remainder(i8 %a, i8 %b) {
  %x = urem i8 %a, %b
  %r = zext i8 %x to i32
  ret i32 %r
}

define i32 @zext_of_nonnegative_trunc(i16 signext %a) {
  %r = zext nneg i16 %a to i32
  ret i32 %r
}

define i32 @sign_of_field(i21 %a, ptr %port) {
entry:
  %r = icmp slt i21 %a, 0
  br i1 %r, label %yes, label %done
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i1 @rotated_is_blank(i32 %a, i32 %b) {
  %x = call i32 @llvm.fshl.i32(i32 %a, i32 %a, i32 %b)
  %r = icmp eq i32 %x, 0
  ret i1 %r
}

define i32 @fold_count_of_zero(i32 %a) {
  %r = call i32 @llvm.ctlz.i32(i32 0, i1 true)
  ret i32 %r
}

define i1 @bool_funnel(i1 %a, i1 %b, i1 %c) {
  %r = call i1 @llvm.fshr.i1(i1 %a, i1 %b, i1 %c)
  ret i1 %r
}

define <16 x i8> @build_into_constant(i8 %a) {
  %r = insertelement <16 x i8> <i8 1, i8 2, i8 3, i8 4, i8 5, i8 6, i8 7, i8 8, i8 9, i8 10, i8 11, i8 12, i8 13, i8 14, i8 15, i8 16>, i8 %a, i32 0
  ret <16 x i8> %r
}

define <4 x i32> @insert_into_pooled(i32 %a) {
  %r = insertelement <4 x i32> <i32 1, i32 2, i32 3, i32 4>, i32 %a, i32 0
  ret <4 x i32> %r
}

define <4 x i32> @insert_low_from_memory(<4 x i32> %a) {
  %r = insertelement <4 x i32> %a, i32 9, i32 0
  ret <4 x i32> %r
}

define <2 x i64> @insert_half_from_memory(<2 x i64> %a) {
  %r = insertelement <2 x i64> %a, i64 9, i32 0
  ret <2 x i64> %r
}

define <16 x i8> @multiply_byte_lanes(<16 x i8> %a, <16 x i8> %b) {
  %r = mul <16 x i8> %a, %b
  ret <16 x i8> %r
}

define <2 x i64> @low_halves_are_zero(<2 x i64> %a) {
  %r = mul <2 x i64> %a, <i64 11, i64 13>
  ret <2 x i64> %r
}

define <2 x i64> @mask_as_blend(<2 x i64> %a) {
  %r = and <2 x i64> %a, <i64 -65536, i64 -65536>
  ret <2 x i64> %r
}

define <2 x double> @low_float_constant(<2 x double> %a) {
  %r = fadd <2 x double> %a, <double 0x4008000000000000, double 0x0000000000000000>
  ret <2 x double> %r
}

define <8 x i16> @lanes_or_absorbs(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) {
  %x = and <8 x i16> %a, %b
  %r = or <8 x i16> %x, %a
  ret <8 x i16> %r
}

define <8 x i16> @lanes_own_difference(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) {
  %x = sub <8 x i16> %a, %b
  %r = sub <8 x i16> %a, %x
  ret <8 x i16> %r
}

define <8 x i16> @lanes_negated_difference(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) {
  %x = sub <8 x i16> %a, %b
  %r = sub <8 x i16> zeroinitializer, %x
  ret <8 x i16> %r
}

define <8 x i16> @lanes_constant_minus(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) {
  %x = sub <8 x i16> <i16 1, i16 2, i16 3, i16 4, i16 5, i16 6, i16 7, i16 8>, %a
  %r = add <8 x i16> %x, %b
  ret <8 x i16> %r
}

define i64 @mask_from_low_bit(double %a, double %b) {
  %x = fcmp oeq double %a, %b
  %r = sext i1 %x to i64
  ret i64 %r
}

define i128 @x86_64.expand_negative_or_zero(i128 %a) {
  %r = call i128 @llvm.smin.i128(i128 %a, i128 0)
  ret i128 %r
}

define <8 x i16> @lanes_sub_twice(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) {
  %x = sub <8 x i16> %a, <i16 1, i16 2, i16 3, i16 4, i16 5, i16 6, i16 7, i16 8>
  %r = sub <8 x i16> %x, <i16 7, i16 7, i16 7, i16 7, i16 7, i16 7, i16 7, i16 7>
  ret <8 x i16> %r
}

define <8 x i16> @lanes_sub_from_sum(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) {
  %x = add <8 x i16> %a, <i16 1, i16 2, i16 3, i16 4, i16 5, i16 6, i16 7, i16 8>
  %r = sub <8 x i16> %x, <i16 7, i16 7, i16 7, i16 7, i16 7, i16 7, i16 7, i16 7>
  ret <8 x i16> %r
}

define <8 x i16> @lanes_add_to_difference(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) {
  %x = sub <8 x i16> %a, <i16 1, i16 2, i16 3, i16 4, i16 5, i16 6, i16 7, i16 8>
  %r = add <8 x i16> %x, <i16 7, i16 7, i16 7, i16 7, i16 7, i16 7, i16 7, i16 7>
  ret <8 x i16> %r
}

define <8 x i16> @lanes_sub_from_difference(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) {
  %x = sub <8 x i16> <i16 1, i16 2, i16 3, i16 4, i16 5, i16 6, i16 7, i16 8>, %a
  %r = sub <8 x i16> %x, <i16 7, i16 7, i16 7, i16 7, i16 7, i16 7, i16 7, i16 7>
  ret <8 x i16> %r
}

define <8 x i16> @lanes_sub_outwards(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) {
  %x = sub <8 x i16> %a, <i16 1, i16 2, i16 3, i16 4, i16 5, i16 6, i16 7, i16 8>
  %r = add <8 x i16> %x, %b
  ret <8 x i16> %r
}

define <8 x i16> @lanes_sum_outwards(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) {
  %x = add <8 x i16> %a, <i16 1, i16 2, i16 3, i16 4, i16 5, i16 6, i16 7, i16 8>
  %r = sub <8 x i16> %x, %b
  ret <8 x i16> %r
}

define <8 x i16> @lanes_mul_of_sum(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) {
  %x = add <8 x i16> %a, <i16 1, i16 2, i16 3, i16 4, i16 5, i16 6, i16 7, i16 8>
  %r = mul <8 x i16> %x, <i16 11, i16 11, i16 11, i16 11, i16 11, i16 11, i16 11, i16 11>
  ret <8 x i16> %r
}

define <8 x i16> @lanes_sub_difference(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) {
  %x = sub <8 x i16> %a, %b
  %r = sub <8 x i16> %c, %x
  ret <8 x i16> %r
}

define <8 x i16> @insert_word_constant(<8 x i16> %a, <8 x i16> %b, <8 x i16> %c) {
  %r = insertelement <8 x i16> %a, i16 -3, i32 2
  ret <8 x i16> %r
}

define <2 x i64> @low_halves_swapped(<2 x i64> %a) {
  %r = mul <2 x i64> %a, %a
  ret <2 x i64> %r
}

define <2 x i64> @x86_64.insert_above_zero(i64 %a) {
  %r = insertelement <2 x i64> zeroinitializer, i64 %a, i32 1
  ret <2 x i64> %r
}

define <2 x i64> @insert_small_high_half(<2 x i64> %a, i32 %b) {
  %x = zext i32 %b to i64
  %r = insertelement <2 x i64> %a, i64 %x, i32 1
  ret <2 x i64> %r
}

define <2 x double> @high_double_constant(<2 x double> %a) {
  %r = fadd <2 x double> %a, <double 0x0000000000000000, double 0x4008000000000000>
  ret <2 x double> %r
}

define double @operate_on_float_arms(i1 %a) {
  %x = select i1 %a, double 0x4008000000000000, double 0x4010000000000000
  %r = fadd double %x, 0x3FF8000000000000
  ret double %r
}

define double @float_arms_as_operand(i1 %a) {
  %x = select i1 %a, double 0x4008000000000000, double 0x4010000000000000
  %r = fdiv double 0x3FF8000000000000, %x
  ret double %r
}

define i1 @compare_negated(double %a) {
  %x = fneg double %a
  %r = fcmp olt double %x, 0x4000000000000000
  ret i1 %r
}

define i1 @checked_memory_immediate(ptr %a) {
  %l = load i64, ptr %a, align 8
  %x = call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %l, i64 77)
  %r = extractvalue { i64, i1 } %x, 1
  ret i1 %r
}

define i32 @x86_64.select_is_distance(i32 %a, i32 %b) {
  %c = icmp sgt i32 %a, %b
  %x = sub i32 %b, %a
  %y = sub i32 %a, %b
  %r = select i1 %c, i32 %y, i32 %x
  ret i32 %r
}

define i128 @x86_64.adc_constant_on_right(i16 %v5, i128 %v2) {
  %v6 = zext i16 %v5 to i128
  %v7 = add i128 %v6, %v2
  ret i128 %v7
}

define i32 @sub_of_abs(i32 %a, i32 %b) {
  %x = call i32 @llvm.abs.i32(i32 %a, i1 false)
  %r = sub i32 %b, %x
  ret i32 %r
}

define i128 @cmov_by_either(float %a, float %b, i128 %c, i128 %d) {
  %x = fcmp une float %a, %b
  %r = select i1 %x, i128 %c, i128 %d
  ret i128 %r
}

define i32 @abs_of_difference(i32 %a, i32 %b) {
  %x = sub nsw i32 %a, %b
  %r = call i32 @llvm.abs.i32(i32 %x, i1 false)
  ret i32 %r
}

define i32 @negative_or_zero(i32 %a) {
  %r = call i32 @llvm.smin.i32(i32 %a, i32 0)
  ret i32 %r
}

define i32 @rotate_by_one(i32 %a) {
  %r = call i32 @llvm.fshl.i32(i32 %a, i32 %a, i32 31)
  ret i32 %r
}

define i32 @x86_64.count_two_bits(i32 %a) {
  %x = and i32 %a, 12
  %r = call i32 @llvm.ctpop.i32(i32 %x)
  ret i32 %r
}

define i32 @x86_64.count_three_bits(i32 %a) {
  %x = and i32 %a, 7
  %r = call i32 @llvm.ctpop.i32(i32 %x)
  ret i32 %r
}

define i32 @x86_64.count_four_bits(i32 %a) {
  %x = and i32 %a, 15
  %r = call i32 @llvm.ctpop.i32(i32 %x)
  ret i32 %r
}

define i8 @step_back_with_flags(i8 %a) {
  %r = call i8 @llvm.ssub.sat.i8(i8 %a, i8 1)
  ret i8 %r
}

define double @round_trip_of_double(double %a) {
  %x = fptosi double %a to i32
  %r = sitofp i32 %x to double
  ret double %r
}

define void @store_with_other_sign(ptr %a, ptr %b) {
  %x = load double, ptr %a, align 8
  %y = fneg double %x
  store double %y, ptr %b, align 8
  ret void
}

define i1 @compare_memory_to_mask(ptr %a, float %b) {
  %x = load float, ptr %a, align 4
  %r = fcmp oeq float %x, %b
  ret i1 %r
}

define i1 @unequal_or_unordered(float %a, float %b, i1 %c) {
  %x = fcmp une float %a, %b
  %r = xor i1 %x, %c
  ret i1 %r
}

define i128 @expand_signed_product_(i64 %a, i64 %b) {
  %x = sext i64 %a to i128
  %y = sext i64 %b to i128
  %r = mul i128 %x, %y
  ret i128 %r
}

define i128 @high_of_small_product(i128 %a) {
  %r = mul i128 %a, 18446744073709551617
  ret i128 %r
}

define i128 @x86_64.funnel_masked_count(i128 %a, i128 %b) {
  %n = and i128 %b, 127
  %r = lshr i128 %a, %n
  ret i128 %r
}

define i32 @x86_64.branch_by_set(i128 %a, i128 %b, ptr %port) {
entry:
  %x = call { i128, i1 } @llvm.uadd.with.overflow.i128(i128 %a, i128 %b)
  %y = extractvalue { i128, i1 } %x, 1
  %r = icmp eq i1 %y, false
  br i1 %r, label %yes, label %done
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define <4 x float> @divide_lanes_by_power(<4 x float> %a) {
  %r = fdiv <4 x float> %a, <float 0x4010000000000000, float 0x4010000000000000, float 0x4010000000000000, float 0x4010000000000000>
  ret <4 x float> %r
}

define <2 x double> @x86_64.fold_float_lanes(i32 %a) {
  %r = fadd <2 x double> <double 0x4010000000000000, double 0x3FF0000000000000>, <double 0x4008000000000000, double 0x4010000000000000>
  ret <2 x double> %r
}

define i45 @checked_signed_product_fits_(i45 %a0) {
  %v1 = call { i45, i1 } @llvm.smul.with.overflow.i45(i45 %a0, i45 -2)
  %v2 = extractvalue { i45, i1 } %v1, 1
  %v3 = sext i1 %v2 to i45
  ret i45 %v3
}

define i64 @checked_product_fits_(double %a0) {
  %v1 = fcmp ugt double %a0, %a0
  %v2 = zext i1 %v1 to i64
  %v3 = call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %v2, i64 %v2)
  %v4 = extractvalue { i64, i1 } %v3, 1
  %v5 = zext i1 %v4 to i64
  ret i64 %v5
}

define <4 x i32> @lanes_logic(<4 x i32> %a0) {
  %v1 = or <4 x i32> <i32 -2, i32 -2, i32 -2, i32 -2>, %a0
  ret <4 x i32> %v1
}

define <2 x i64> @lanes_cancel(<2 x i64> %a0) {
  %v1 = xor <2 x i64> %a0, %a0
  ret <2 x i64> %v1
}

define void @store_float(double %a0) {
  %s1 = alloca [16 x double], align 8
  store double 0x7FF8000000000000, ptr %s1, align 8
  %v2 = getelementptr inbounds double, ptr %s1, i64 1
  store double %a0, ptr %v2, align 8
  ret void
}

define i128 @expand_load(ptr %a0) {
  %v1 = getelementptr i128, ptr %a0, i64 4
  %v2 = load i128, ptr %v1, align 16
  ret i128 %v2
}

define i128 @expand_constant(i128 %a0, i128 %a1) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v2 = call i128 @llvm.uadd.sat.i128(i128 %a0, i128 %a1)
  ret i128 %v2
}

define i128 @expand_logic(i128 %a0) {
  %v1 = and i128 -2, %a0
  ret i128 %v1
}

define i128 @expand_anyext(i8 %a0) "target-features"="+avx" {
  %v1 = zext i8 %a0 to i128
  ret i128 %v1
}

define void @store_vector(<4 x i32> %a0, ptr %a1) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v2 = getelementptr <4 x i32>, ptr %a1, i64 7
  store <4 x i32> %a0, ptr %v2, align 16
  ret void
}

define i64 @expand_order(i128 %a0) {
  %v1 = icmp ult i128 2, %a0
  %v2 = zext i1 %v1 to i64
  ret i64 %v2
}

define i1 @bool_product(i1 %a0) {
  %v1 = mul nuw i1 %a0, true
  ret i1 %v1
}

define i53 @abs_by_negation(i53 %a0) {
  %v1 = call i53 @llvm.abs.i53(i53 %a0, i1 false)
  ret i53 %v1
}

define i128 @bitcast_of_undef() {
  %v0 = sub i128 -168037511331662980878338079930478724348, poison
  ret i128 %v0
}

define i64 @funnel_by_constant(i64 %a0) {
  %v1 = call i64 @llvm.fshl.i64(i64 -8796093022208, i64 %a0, i64 20)
  ret i64 %v1
}

define i64 @extreme_of_same(i64 %a0) {
  %v1 = call i64 @llvm.smin.i64(i64 %a0, i64 %a0)
  ret i64 %v1
}

define i16 @saturate(i16 signext %a0) "target-features"="+avx" {
  %v1 = call i16 @llvm.sadd.sat.i16(i16 %a0, i16 %a0)
  ret i16 %v1
}

define i64 @reverse_in_parallel(i64 %a0) "target-features"="+avx" {
  %v1 = call i64 @llvm.bitreverse.i64(i64 %a0)
  ret i64 %v1
}

define i64 @extreme_by_select(i64 %a0) {
  %v1 = call i64 @llvm.smax.i64(i64 %a0, i64 11)
  ret i64 %v1
}

define void @store_low_constant(i64 %a0, i8 %a1, i64 %a2, i8 %a3, i32 %a4, i64 %a5, i32 %a6, ptr %a7) {
  store i45 -17592186044416, ptr %a7, align 8
  ret void
}

define i64 @freeze_needless(i64 %a0) {
  %v1 = freeze i64 %a0
  ret i64 %v1
}

define signext i16 @checked_product(i16 zeroext %a0, i16 %a3) {
  %v1 = call { i16, i1 } @llvm.smul.with.overflow.i16(i16 %a0, i16 %a0)
  %v2 = extractvalue { i16, i1 } %v1, 1
  %v4 = extractvalue { i16, i1 } %v1, 0
  %v5 = select i1 %v2, i16 %a3, i16 %v4
  ret i16 %v5
}

define void @store_truncates(i16 %a0, ptr %a1) {
  %v2 = getelementptr i8, ptr %a1, i64 -2
  store i16 %a0, ptr %v2, align 1
  ret void
}

define i32 @count_with_zero(i32 %a0) {
  %v1 = call i32 @llvm.ctlz.i32(i32 %a0, i1 true)
  ret i32 %v1
}

define <4 x i32> @lanes_idempotent(<4 x i32> %a0) "target-features"="+avx" {
  %v1 = and <4 x i32> %a0, %a0
  ret <4 x i32> %v1
}

define i64 @step_with_flags(i64 %a0) {
  %v1 = call i64 @llvm.uadd.sat.i64(i64 %a0, i64 1)
  ret i64 %v1
}

define i8 @divide_by_itself(i8 %a0) {
  %v1 = srem i8 %a0, %a0
  ret i8 %v1
}

define i16 @high_half_of_wide_product(i16 %a0) "target-features"="+avx" {
  %v1 = sdiv i16 %a0, 32767
  ret i16 %v1
}

define i64 @saturate_same(i64 %a0) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = call i64 @llvm.usub.sat.i64(i64 %a0, i64 %a0)
  ret i64 %v1
}

define i128 @expand_constant_shift(i128 %a0) {
  %v1 = mul i128 %a0, -65536
  ret i128 %v1
}

define i64 @float_constant_on_right(double %a0) {
  %v1 = fcmp uge double 0xFFE1CCF385EBC8A0, %a0
  %v2 = zext i1 %v1 to i64
  ret i64 %v2
}

define float @store_float_constant(float %a0, ptr %a1) {
  %v2 = getelementptr inbounds i8, ptr %a1, i64 28
  store float 0x0000000000000000, ptr %v2, align 1
  ret float %a0
}

define i64 @checked_product_fits(i64 %a2) {
  %v0 = call { i64, i1 } @llvm.umul.with.overflow.i64(i64 8, i64 14)
  %v1 = extractvalue { i64, i1 } %v0, 1
  %v3 = extractvalue { i64, i1 } %v0, 0
  %v4 = select i1 %v1, i64 %a2, i64 %v3
  ret i64 %v4
}

define i64 @count_from_the_top(i64 %a0) {
  %v1 = call i64 @llvm.cttz.i64(i64 %a0, i1 false)
  ret i64 %v1
}

define double @tail_call(double %a0) {
  %v1 = call double @llvm.round.f64(double %a0)
  ret double %v1
}

define double @divide_by_power(double %a0) {
  %v1 = fdiv double %a0, 0xC340000000000000
  ret double %v1
}

define i64 @high_product_(i64 %a0) {
  %v1 = udiv i64 %a0, -2822126933804856659
  ret i64 %v1
}

define i128 @half_of_pair(i128 %a0, i128 %a1) {
  %v2 = icmp sgt i128 %a0, %a0
  %v3 = select i1 %v2, i128 %a0, i128 %a1
  ret i128 %v3
}

define i1 @bool_sum(i1 %a0) {
  %v1 = add i1 true, %a0
  ret i1 %v1
}

define i1 @load_in_pieces(ptr %a0) {
  %v1 = load i1, ptr %a0, align 1
  ret i1 %v1
}

define void @store_after_trunc(ptr %a0) {
  %v1 = getelementptr inbounds i8, ptr %a0, i64 3
  store i21 -2, ptr %v1, align 1
  ret void
}

define <2 x i64> @lanes_double_(<2 x i64> %a0) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = add <2 x i64> %a0, %a0
  ret <2 x i64> %v1
}

define i32 @checked_same(i32 zeroext %a0, i32 %a3) {
  %v1 = call { i32, i1 } @llvm.usub.with.overflow.i32(i32 %a0, i32 %a0)
  %v2 = extractvalue { i32, i1 } %v1, 1
  %v4 = extractvalue { i32, i1 } %v1, 0
  %v5 = select i1 %v2, i32 %a3, i32 %v4
  ret i32 %v5
}

define i32 @funnel_right_immediate(i32 %a0, i32 %a1) {
  %v2 = call i32 @llvm.fshr.i32(i32 %a0, i32 %a1, i32 31)
  ret i32 %v2
}

define i64 @fold_to_integer() {
  %v0 = fptosi double 0x4000000000000000 to i64
  ret i64 %v0
}

define i32 @overflow_is_unread(i32 %a0) "target-features"="+avx" {
  %v1 = call { i32, i1 } @llvm.usub.with.overflow.i32(i32 %a0, i32 202)
  %v2 = extractvalue { i32, i1 } %v1, 0
  ret i32 %v2
}

define i8 @checked_sub_constant(i8 %a0) {
  %v1 = call { i8, i1 } @llvm.ssub.with.overflow.i8(i8 %a0, i8 -1)
  %v2 = extractvalue { i8, i1 } %v1, 1
  %v3 = zext i1 %v2 to i8
  ret i8 %v3
}

define i1 @freeze(i1 %a0) {
  %v1 = freeze i1 %a0
  ret i1 %v1
}

define i128 @expand_low_sext_inreg(i8 %a0, i8 %a1, i8 %a2, i64 %a3, i8 %a4, i1 %a5) {
  %v6 = sext i1 %a5 to i128
  ret i128 %v6
}

define i32 @divide(i32 %a0) {
  %v1 = sdiv i32 7, %a0
  ret i32 %v1
}

define i32 @saturate_difference(i32 %a0) {
  %v1 = call i32 @llvm.ssub.sat.i32(i32 %a0, i32 31)
  ret i32 %v1
}

define i32 @checked_constant_on_right(i32 %a0) {
  %v1 = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 -2147483648, i32 %a0)
  %v2 = extractvalue { i32, i1 } %v1, 1
  %v3 = extractvalue { i32, i1 } %v1, 0
  %v4 = select i1 %v2, i32 15, i32 %v3
  ret i32 %v4
}

define i16 @checked_product_immediate(i64 %a0, i64 %a1, i32 %a2, i32 %a3, i32 %a4, i16 signext %a5) "target-features"="+avx" {
  %v6 = call { i16, i1 } @llvm.smul.with.overflow.i16(i16 %a5, i16 -1)
  %v7 = extractvalue { i16, i1 } %v6, 1
  %v8 = sext i1 %v7 to i16
  ret i16 %v8
}

define i128 @expand_select(i1 %a0) {
  %v1 = select i1 %a0, i128 -2613674, i128 -2
  ret i128 %v1
}

define i128 @expand_ctlz(i128 %a0) {
  %v1 = call i128 @llvm.ctlz.i128(i128 %a0, i1 false)
  ret i128 %v1
}

define i32 @fold_float() {
  %v0 = fcmp ule float 0x4777214CE0000000, 0x41F0000000000000
  %v1 = zext i1 %v0 to i32
  ret i32 %v1
}

define i64 @divide_by_zero(i64 %a0) {
  %v1 = urem i64 %a0, poison
  ret i64 %v1
}

define i16 @compare_float_with_self(float %a0) "target-features"="+avx" {
  %v1 = fcmp oeq float %a0, %a0
  %v2 = zext i1 %v1 to i16
  ret i16 %v2
}

define i10 @remainder(i10 %a0, i10 %a1) {
  %v2 = urem i10 %a0, %a1
  ret i10 %v2
}

define signext i8 @fold_division(i8 %a0) {
  %v1 = call i8 @llvm.fshr.i8(i8 127, i8 %a0, i8 0)
  ret i8 %v1
}

define i64 @bool_below(i64 %a0, i1 %a1, i1 %a2) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v3 = icmp sge i1 %a2, %a1
  %v4 = select i1 %v3, i64 %a0, i64 -9223372036854775808
  ret i64 %v4
}

define i64 @count_bits(i64 %a0) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = call i64 @llvm.ctpop.i64(i64 %a0)
  ret i64 %v1
}

define i16 @divide_by_one(i16 zeroext %a0) {
  %v1 = sdiv i16 %a0, 1
  ret i16 %v1
}

define i8 @funnel_of_high(i8 signext %a0) "target-features"="+avx" {
  %v1 = call i8 @llvm.fshr.i8(i8 %a0, i8 0, i8 3)
  ret i8 %v1
}

define i64 @extreme_is_known(i64 %a0) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = call i64 @llvm.smax.i64(i64 %a0, i64 -9223372036854775808)
  ret i64 %v1
}

define <8 x i16> @lanes_all_ones(<8 x i16> %a0) {
  %v1 = or <8 x i16> <i16 -1, i16 -1, i16 -1, i16 -1, i16 -1, i16 -1, i16 -1, i16 -1>, %a0
  ret <8 x i16> %v1
}

define float @fold_bits(float %a0) "target-features"="+avx" {
  %v1 = fsub float %a0, 0x8000000000000000
  ret float %v1
}

define i8 @count_byte_ones(i8 %a0) "target-features"="+avx" {
  %v1 = call i8 @llvm.ctpop.i8(i8 %a0)
  ret i8 %v1
}

define i1 @bool_shift(i1 %a0) {
  %v1 = ashr i1 %a0, %a0
  ret i1 %v1
}

define i128 @expand_cttz(i128 %a0) "target-features"="+avx" {
  %v1 = call i128 @llvm.cttz.i128(i128 %a0, i1 true)
  ret i128 %v1
}

define <2 x i64> @retype_vector(<16 x i8> %a0) {
  %v1 = bitcast <16 x i8> %a0 to <2 x i64>
  ret <2 x i64> %v1
}

define float @round_to_integer(float %a0) "target-features"="+avx" {
  %v1 = call float @llvm.trunc.f32(float %a0)
  ret float %v1
}

define i128 @expand_zext(i32 %a0) "target-features"="+avx" {
  %v1 = zext i32 %a0 to i128
  ret i128 %v1
}

define i128 @fold_unary(i128 %a0) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = xor i128 %a0, %a0
  ret i128 %v1
}

define <4 x i32> @lanes_extend(i64 %a0, i32 %a1, i32 %a2, i64 %a3, i64 %a4, <4 x i16> %a5) {
  %v6 = zext nneg <4 x i16> %a5 to <4 x i32>
  ret <4 x i32> %v6
}

define i64 @sext_of_float_comparison(float %a0) {
  %v1 = fcmp ord float %a0, %a0
  %v2 = sext i1 %v1 to i64
  ret i64 %v2
}

define double @ordered_with_constant(double %a0) {
  %v1 = fcmp uno double %a0, 0x41F0000000000000
  %v2 = select i1 %v1, double 0x8000000000000001, double 0xFFF0000000000000
  ret double %v2
}

define <2 x i32> @lanes_truncate(<2 x i64> %a0) {
  %v1 = trunc <2 x i64> %a0 to <2 x i32>
  ret <2 x i32> %v1
}

define <4 x i32> @fold_lane_sizes(<4 x i32> %a) {
  %k = zext <4 x i16> <i16 1, i16 2, i16 -3, i16 4> to <4 x i32>
  %r = add <4 x i32> %a, %k
  ret <4 x i32> %r
}

define <4 x i32> @lanes_sub_undone(<4 x i32> %a, <4 x i32> %b) {
  %x = sub <4 x i32> %a, %b
  %r = add <4 x i32> %x, %b
  ret <4 x i32> %r
}

define <4 x i32> @lanes_add_undone(<4 x i32> %a, <4 x i32> %b) {
  %x = add <4 x i32> %a, %b
  %r = sub <4 x i32> %x, %b
  ret <4 x i32> %r
}

define <4 x i32> @lanes_xor_undone(<4 x i32> %a, <4 x i32> %b) {
  %x = xor <4 x i32> %a, %b
  %r = xor <4 x i32> %x, %b
  ret <4 x i32> %r
}

define <4 x i32> @lanes_mul_by_negated_power(<4 x i32> %a) {
  %r = mul <4 x i32> %a, splat (i32 -16)
  ret <4 x i32> %r
}

define <4 x i32> @lanes_urem_by_power(<4 x i32> %a) {
  %r = urem <4 x i32> %a, splat (i32 16)
  ret <4 x i32> %r
}

define <4 x i32> @lanes_compare_with_self(<4 x i32> %a) {
  %c = icmp sle <4 x i32> %a, %a
  %r = sext <4 x i1> %c to <4 x i32>
  ret <4 x i32> %r
}

define <4 x i32> @lanes_select_same(<4 x i32> %a, <4 x i32> %b) {
  %c = icmp slt <4 x i32> %a, %b
  %r = select <4 x i1> %c, <4 x i32> %a, <4 x i32> %a
  ret <4 x i32> %r
}

define <4 x i32> @lanes_select_known(<4 x i32> %a, <4 x i32> %b) {
  %r = select <4 x i1> zeroinitializer, <4 x i32> %a, <4 x i32> %b
  ret <4 x i32> %r
}

define <4 x i32> @lanes_trunc_of_extension(<4 x i16> %a) {
  %x = zext <4 x i16> %a to <4 x i64>
  %y = trunc <4 x i64> %x to <4 x i32>
  ret <4 x i32> %y
}

define i8 @x86_64.signs_of_words(<8 x i16> %a, <8 x i16> %b) {
  %c = icmp sgt <8 x i16> %a, %b
  %r = bitcast <8 x i1> %c to i8
  ret i8 %r
}

define i16 @aarch64.signs_by_sum(<16 x i8> %a, <16 x i8> %b) {
  %c = icmp sgt <16 x i8> %a, %b
  %r = bitcast <16 x i1> %c to i16
  ret i16 %r
}

define float @quieten(float %a) {
  %r = call float @llvm.canonicalize.f32(float %a)
  ret float %r
}

define i64 @convert_rounded_too(double %a) {
  %r = call i64 @llvm.lrint.i64.f64(double %a)
  ret i64 %r
}

define i32 @x86_64.atomic_load(ptr %p) {
  %r = load atomic i32, ptr %p acquire, align 4
  ret i32 %r
}

define i8 @aarch64.load_acquire(ptr %p) {
  %r = load atomic i8, ptr %p seq_cst, align 1
  ret i8 %r
}

define i64 @aarch64.load_relaxed(ptr %p) {
  %r = load atomic i64, ptr %p monotonic, align 8
  ret i64 %r
}

define void @x86_64.store_by_exchange(ptr %p, i32 %a) {
  store atomic i32 %a, ptr %p seq_cst, align 4
  ret void
}

define void @aarch64.store_release(ptr %p, i16 %a) {
  store atomic i16 %a, ptr %p release, align 2
  ret void
}

define void @aarch64.store_relaxed(ptr %p, i32 %a) {
  store atomic i32 %a, ptr %p unordered, align 4
  ret void
}

define void @x86_64.atomic_store(ptr %p, i64 %a) {
  store atomic i64 %a, ptr %p release, align 8
  ret void
}

define void @x86_64.atomic_store_immediate(ptr %p) {
  store atomic i32 7, ptr %p release, align 4
  ret void
}

define void @fence() {
  fence seq_cst
  ret void
}

define void @x86_64.compiler_barrier() {
  fence acquire
  ret void
}

define i32 @x86_64.fetch(ptr %p, i32 %a) {
  %r = atomicrmw sub ptr %p, i32 %a seq_cst, align 4
  ret i32 %r
}

define void @x86_64.update(ptr %p, i32 %a) {
  %r = atomicrmw or ptr %p, i32 %a seq_cst, align 4
  ret void
}

define i1 @x86_64.compare_and_swap(ptr %p, i32 %a, i32 %b) {
  %x = cmpxchg ptr %p, i32 %a, i32 %b seq_cst seq_cst, align 4
  %r = extractvalue { i32, i1 } %x, 1
  ret i1 %r
}

define <4 x i32> @aarch64.lanes_compare_either(<4 x float> %a, <4 x float> %b) {
  %c = fcmp one <4 x float> %a, %b
  %r = sext <4 x i1> %c to <4 x i32>
  ret <4 x i32> %r
}

define <8 x i8> @aarch64.shuffle_by_table(<8 x i8> %a, <8 x i8> %b) {
  %r = shufflevector <8 x i8> %a, <8 x i8> %b, <8 x i32> <i32 1, i32 9, i32 3, i32 3, i32 12, i32 0, i32 7, i32 2>
  ret <8 x i8> %r
}

define <8 x i16> @aarch64.look_up_in_two(<8 x i16> %a, <8 x i16> %b) {
  %r = shufflevector <8 x i16> %a, <8 x i16> %b, <8 x i32> <i32 1, i32 9, i32 3, i32 3, i32 12, i32 0, i32 7, i32 2>
  ret <8 x i16> %r
}

define <4 x i16> @aarch64.shuffle_by_moves(<4 x i16> %a, <4 x i16> %b) {
  %r = shufflevector <4 x i16> %a, <4 x i16> %b, <4 x i32> <i32 0, i32 1, i32 5, i32 3>
  ret <4 x i16> %r
}

define <2 x double> @x86_64.shuffle_in_steps(<2 x double> %a, <2 x double> %b) {
  %r = shufflevector <2 x double> %a, <2 x double> %b, <2 x i32> <i32 1, i32 2>
  ret <2 x double> %r
}

define <16 x i8> @x86_64.insert_byte(<16 x i8> %a, i8 %b) {
  %r = insertelement <16 x i8> %a, i8 %b, i32 5
  ret <16 x i8> %r
}

define <4 x i32> @aarch64.select_vector(<4 x i32> %a, <4 x i32> %b, i1 %c) {
  %r = select i1 %c, <4 x i32> %a, <4 x i32> %b
  ret <4 x i32> %r
}

define <2 x i8> @aarch64.lane_into_low_lane(i16 %a) {
  %r = bitcast i16 %a to <2 x i8>
  ret <2 x i8> %r
}

define <8 x i16> @aarch64.narrow_into_low_lane(i16 %a, i16 %b) {
  %x = insertelement <8 x i16> poison, i16 %a, i32 0
  %r = insertelement <8 x i16> %x, i16 %b, i32 3
  ret <8 x i16> %r
}

define i32 @aarch64.across_pair(<2 x i32> %a) {
  %r = call i32 @llvm.vector.reduce.umax.v2i32(<2 x i32> %a)
  ret i32 %r
}

define i16 @aarch64.extract_total(<8 x i16> %a) {
  %r = call i16 @llvm.vector.reduce.smax.v8i16(<8 x i16> %a)
  ret i16 %r
}

define void @aarch64.across_lanes(<4 x i16> %a, ptr %p) {
  %r = call i16 @llvm.vector.reduce.add.v4i16(<4 x i16> %a)
  store i16 %r, ptr %p
  ret void
}

define void @aarch64.clear_exclusive() {
  call void @llvm.aarch64.clrex()
  ret void
}

define <4 x i32> @lanes_or_of_xor(<4 x i32> %a, <4 x i32> %b) {
  %x = xor <4 x i32> %a, %b
  %r = or <4 x i32> %x, %a
  ret <4 x i32> %r
}

define <4 x i32> @x86_64.lanes_extend_twice(<4 x i8> %a) {
  %x = zext <4 x i8> %a to <4 x i16>
  %y = sext <4 x i16> %x to <4 x i32>
  ret <4 x i32> %y
}

define i32 @x86_64.extract_built(i32 %a, i32 %b, ptr %p) {
  %x = insertelement <2 x i32> poison, i32 %a, i32 0
  %y = insertelement <2 x i32> %x, i32 %b, i32 1
  %z = udiv <2 x i32> %y, splat (i32 7)
  %r = extractelement <2 x i32> %z, i32 1
  ret i32 %r
}

define <4 x i32> @aarch64.select_by_lane(<4 x i32> %a, <4 x i32> %b, i64 %c) {
  %k = icmp ult i64 %c, 9
  %r = select i1 %k, <4 x i32> %a, <4 x i32> %b
  ret <4 x i32> %r
}

define i64 @aarch64.load_exclusive_64(ptr %p) {
  %r = call i64 @llvm.aarch64.ldxr.p0(ptr elementtype(i64) %p)
  ret i64 %r
}

define i64 @aarch64.load_exclusive(ptr %p) {
  %r = call i64 @llvm.aarch64.ldaxr.p0(ptr elementtype(i8) %p)
  ret i64 %r
}

define i32 @aarch64.store_exclusive_word(ptr %p, i32 %a) {
  %x = zext i32 %a to i64
  %r = call i32 @llvm.aarch64.stxr.p0(i64 %x, ptr elementtype(i32) %p)
  ret i32 %r
}

define i32 @aarch64.store_exclusive_masked(ptr %p, i64 %a) {
  %x = and i64 %a, 255
  %r = call i32 @llvm.aarch64.stlxr.p0(i64 %x, ptr elementtype(i8) %p)
  ret i32 %r
}

define i32 @aarch64.store_exclusive(ptr %p, i64 %a) {
  %r = call i32 @llvm.aarch64.stlxr.p0(i64 %a, ptr elementtype(i64) %p)
  ret i32 %r
}

define i32 @aarch64.decrement_unless_zero(i32 %a) {
  %r = call i32 @llvm.usub.sat.i32(i32 %a, i32 1)
  ret i32 %r
}

define i8 @aarch64.extend_conditional_constants(i8 %a, i8 %b) {
  %x = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 %a, i8 %b)
  %o = extractvalue { i8, i1 } %x, 1
  %r = sext i1 %o to i8
  ret i8 %r
}

define i128 @aarch64.count_both_halves(i128 %a) {
  %r = call i128 @llvm.ctpop.i128(i128 %a)
  ret i128 %r
}

define i8 @aarch64.count_8_bits(i8 %a) {
  %r = call i8 @llvm.ctpop.i8(i8 %a)
  ret i8 %r
}

define void @aarch64.store_converted(float %a, ptr %p) {
  %r = fptosi float %a to i32
  store i32 %r, ptr %p
  ret void
}

define void @aarch64.store_converted_narrow(float %a, ptr %p) {
  %r = fptosi float %a to i16
  store i16 %r, ptr %p
  ret void
}

define i32 @aarch64.low_half_of_lane(i64 %a) {
  %x = call i64 @llvm.ctpop.i64(i64 %a)
  %r = trunc i64 %x to i32
  ret i32 %r
}

define <4 x float> @aarch64.add_negated_immediate(<4 x float> %a) {
  %r = fadd <4 x float> %a, splat (float 0x47EFFFFFE0000000)
  ret <4 x float> %r
}

define float @negate_quotient(float %a) {
  %x = fdiv float 3.0, %a
  %r = fneg float %x
  ret float %r
}

define float @divide_by_negated(float %a) {
  %x = fneg float %a
  %r = fdiv float 3.0, %x
  ret float %r
}

define i32 @aarch64.rotate_right_narrow(i32 %a, i32 %b) {
  %r = call i32 @llvm.fshl.i32(i32 %a, i32 %a, i32 %b)
  ret i32 %r
}

define i128 @aarch64.same_either_way(i64 %a, i64 %b) {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %r = lshr i128 %x, %y
  ret i128 %r
}

define i64 @aarch64.extended_plus_constant(i16 %a) {
  %x = sext i16 %a to i64
  %r = call i64 @llvm.uadd.sat.i64(i64 %x, i64 15)
  ret i64 %r
}

define <2 x i32> @aarch64.short_zeros_or_ones() {
  ret <2 x i32> zeroinitializer
}

define <2 x i64> @aarch64.load_each_lane(ptr %p) {
  %x = load <2 x i64>, ptr %p
  %r = mul <2 x i64> %x, %x
  ret <2 x i64> %r
}

define void @store_any_vector(<8 x i8> %a, ptr %p) {
  %x = bitcast <8 x i8> %a to i64
  store i64 %x, ptr %p
  ret void
}

define i16 @load_vector_as_number(ptr %p) {
  %x = load <16 x i1>, ptr %p
  %r = bitcast <16 x i1> %x to i16
  ret i16 %r
}

define i32 @load_in_pieces_too(ptr %p) {
  %x = load i24, ptr %p
  %r = zext i24 %x to i32
  ret i32 %r
}

define i32 @with_debug_information(i32 %a) "iseldiff-debug-info" {
  %r = add i32 %a, 3
  %s = mul i32 %r, %a
  ret i32 %s
}

define float @flushing_subnormals(float %a, float %b) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = fadd float %a, %b
  ret float %r
}

define i32 @strict_without_floats(i32 %a) strictfp {
  %r = add i32 %a, 3
  ret i32 %r
}

define i32 @count_without_vectors(i32 %a) noimplicitfloat {
  %r = call i32 @llvm.ctpop.i32(i32 %a)
  ret i32 %r
}

define <4 x i32> @aarch64.lanes_shift_left_each(<4 x i32> %a0, <4 x i32> %a1) {
  %v2 = shl <4 x i32> %a0, %a1
  ret <4 x i32> %v2
}

define i16 @widen_fshr(i16 %a0) {
  %v1 = call i16 @llvm.fshr.i16(i16 14264, i16 %a0, i16 8)
  ret i16 %v1
}

define void @store_bypasses(i18 signext %a0, ptr %a1) {
  %v2 = getelementptr inbounds i18, ptr %a1, i64 -1
  store i18 %a0, ptr %v2, align 4
  ret void
}

define i64 @expand_trunc(i128 %a0) {
  %v1 = trunc i128 %a0 to i64
  ret i64 %v1
}

define i64 @rotate_modulo(i64 %a0) {
  %v1 = call i64 @llvm.fshl.i64(i64 %a0, i64 %a0, i64 1)
  ret i64 %v1
}

define double @fold_conversion() {
  %v0 = uitofp i8 -128 to double
  ret double %v0
}

define i8 @funnel_bytes_right(i8 %a0) "target-features"="+avx" {
  %v1 = call i8 @llvm.fshr.i8(i8 %a0, i8 15, i8 %a0)
  ret i8 %v1
}

define i64 @urem_by_power(i64 %a0) "target-features"="+avx" {
  %v1 = urem i64 %a0, 256
  ret i64 %v1
}

define void @bools_equal(i1 %a0, ptr %a3) {
  %v1 = icmp sle i1 %a0, true
  %v2 = zext i1 %v1 to i32
  %v4 = getelementptr i8, ptr %a3, i64 16
  store i32 %v2, ptr %v4, align 1
  ret void
}

define i8 @scan_narrow_up(i8 zeroext %a0) {
  %v1 = call i8 @llvm.cttz.i8(i8 %a0, i1 false)
  ret i8 %v1
}

define float @single_from_vector_move(float %a0, i16 %a1) {
  %v2 = icmp uge i16 %a1, %a1
  %v3 = select i1 %v2, float 0x4340000000000000, float %a0
  ret float %v3
}

define i16 @widen_fshl(i16 %a0) {
  %v1 = call i16 @llvm.fshl.i16(i16 %a0, i16 1, i16 15)
  ret i16 %v1
}

define i16 @widen_uadd_sat(i16 %a0) {
  %v1 = call i16 @llvm.uadd.sat.i16(i16 %a0, i16 %a0)
  ret i16 %v1
}

define i8 @abs_by_sign(i64 %a0, i32 %a1, i64 %a2, i32 %a3, i32 %a4, i8 %a5) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v6 = call i8 @llvm.abs.i8(i8 %a5, i1 false)
  ret i8 %v6
}

define i1 @bool_unchanged(i1 %a0) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = call i1 @llvm.bitreverse.i1(i1 %a0)
  ret i1 %v1
}

define i128 @saturate_zero(i128 %a0) {
  %v1 = call i128 @llvm.sadd.sat.i128(i128 %a0, i128 0)
  ret i128 %v1
}

define i16 @swap_by_rotation(i16 signext %a0) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = call i16 @llvm.bswap.i16(i16 %a0)
  ret i16 %v1
}

define i1 @select_or_not(i1 %a0, i1 %a1) {
  %v2 = select i1 %a1, i1 %a0, i1 true
  ret i1 %v2
}

define i128 @expand_bitcast(<4 x i32> %a0) "target-features"="+avx" {
  %v1 = bitcast <4 x i32> %a0 to i128
  ret i128 %v1
}

define <8 x i16> @fold_lanewise() {
  %v0 = or <8 x i16> <i16 -16, i16 -16, i16 -16, i16 -16, i16 -16, i16 -16, i16 -16, i16 -16>, zeroinitializer
  ret <8 x i16> %v0
}

define i8 @checked_byte_product(i8 signext %a0) {
  %v1 = call { i8, i1 } @llvm.smul.with.overflow.i8(i8 -123, i8 %a0)
  %v2 = extractvalue { i8, i1 } %v1, 1
  %v3 = extractvalue { i8, i1 } %v1, 0
  %v4 = select i1 %v2, i8 0, i8 %v3
  ret i8 %v4
}

define void @broadcast_constant(ptr %a0) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = getelementptr i8, ptr %a0, i64 48
  store <4 x float> <float 0x4060000000000000, float 0x4060000000000000, float 0x4060000000000000, float 0x4060000000000000>, ptr %v1, align 1
  ret void
}

define double @lanes_blend(double %a0, double %a1, double %a2) "target-features"="+avx" {
  %v3 = fcmp uge double %a0, %a2
  %v4 = select i1 %v3, double %a0, double %a1
  ret double %v4
}

define i8 @scan_byte_down(i8 %a0) {
  %v1 = call i8 @llvm.ctlz.i8(i8 %a0, i1 false)
  ret i8 %v1
}

define i32 @remainder_by_power(i32 %a0) {
  %v1 = srem i32 %a0, 65536
  ret i32 %v1
}

define zeroext i8 @funnel_bytes_by_constant(i8 %a0, i8 signext %a1) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v2 = call i8 @llvm.fshr.i8(i8 %a1, i8 %a0, i8 1)
  ret i8 %v2
}

define i1 @bool_extreme(i1 %a0) {
  %v1 = call i1 @llvm.sadd.sat.i1(i1 %a0, i1 %a0)
  ret i1 %v1
}

define float @fused(float %a0) {
  %v1 = call float @llvm.fmuladd.f32(float %a0, float %a0, float 0x3FF0000000000000)
  ret float %v1
}

define i8 @udiv_by_greatest(i64 %a0, i64 %a1, i8 %a2, i8 %a3, i32 %a4, i8 %a5, i8 %a6, i64 %a7) {
  %v8 = udiv i8 %a6, -1
  ret i8 %v8
}

define i57 @widen_signed_sat(i57 %a0) {
  %v1 = call i57 @llvm.sadd.sat.i57(i57 %a0, i57 -8589934592)
  ret i57 %v1
}

define i1 @expand_equality(i128 %a0) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = icmp ne i128 %a0, -6
  ret i1 %v1
}

define i16 @fold_funnel() {
  %v0 = call i16 @llvm.fshr.i16(i16 -256, i16 -128, i16 3)
  ret i16 %v0
}

define i1 @select_and(i32 %a0) {
  %v1 = icmp sle i32 %a0, -2013265921
  %v2 = select i1 %v1, i1 false, i1 %v1
  ret i1 %v2
}

define <2 x double> @add_negative_zero(<2 x double> %a0) {
  %v1 = fadd <2 x double> %a0, <double 0x8000000000000000, double 0x8000000000000000>
  ret <2 x double> %v1
}

define i16 @widen_reversal(i16 %a0) {
  %v1 = call i16 @llvm.bitreverse.i16(i16 %a0)
  ret i16 %v1
}

define signext i8 @byte_remainder(i8 %a0, i8 %a1) {
  %v2 = urem i8 %a0, %a1
  ret i8 %v2
}

define i16 @widen_rotation(i16 %a0) {
  %v1 = call i16 @llvm.fshr.i16(i16 %a0, i16 %a0, i16 12)
  ret i16 %v1
}

define i64 @high_of_product(i64 %a0) {
  %v1 = urem i64 %a0, -9
  ret i64 %v1
}

define <4 x i32> @shuffle_of_constants(<4 x i32> %a0) "target-features"="+avx" {
  %v1 = shufflevector <4 x i32> %a0, <4 x i32> zeroinitializer, <4 x i32> <i32 6, i32 6, i32 6, i32 poison>
  ret <4 x i32> %v1
}

define i128 @expand_funnel_shift(i128 %a0, i128 %a1) {
  %v2 = call i128 @llvm.fshl.i128(i128 %a0, i128 %a1, i128 3)
  ret i128 %v2
}

define i32 @udiv_by_power(i32 %a0) {
  %v1 = udiv i32 %a0, 2
  ret i32 %v1
}

define i15 @checked_zero(i15 %a0) {
  %v1 = call { i15, i1 } @llvm.usub.with.overflow.i15(i15 %a0, i15 0)
  %v2 = extractvalue { i15, i1 } %v1, 1
  %v3 = extractvalue { i15, i1 } %v1, 0
  %v4 = select i1 %v2, i15 %a0, i15 %v3
  ret i15 %v4
}

define i8 @remainder_by_one(i8 %a0) {
  %v1 = urem i8 %a0, 1
  ret i8 %v1
}

define void @store_overwritten(i32 %a0, ptr %a2) {
  %v1 = trunc i32 %a0 to i5
  %v3 = getelementptr inbounds i8, ptr %a2, i5 0
  store i5 %v1, ptr %v3, align 1
  store i5 %v1, ptr %a2, align 1
  ret void
}

define i128 @expand_rotation(i128 %a0) {
  %v1 = call i128 @llvm.fshl.i128(i128 %a0, i128 %a0, i128 1)
  ret i128 %v1
}

define i1 @bool_above(i1 %a0, i1 %a1, i1 %a3) {
  %v2 = icmp samesign slt i1 %a0, %a1
  %v4 = select i1 %v2, i1 true, i1 %a3
  ret i1 %v4
}

define i128 @expand_sum_without_carry(i128 %a0) "target-features"="+avx" {
  %v1 = add nsw i128 -170141183460469231731687303715884105728, %a0
  ret i128 %v1
}

define <4 x i32> @lanes_zero_is_neutral(<4 x i32> %a0) {
  %v1 = lshr <4 x i32> %a0, zeroinitializer
  ret <4 x i32> %v1
}

define i64 @fold_binary() {
  %v0 = call i64 @llvm.uadd.sat.i64(i64 5, i64 32767)
  ret i64 %v0
}

define i8 @wide_product_memory(i8 %a0, i64 %a1, i64 %a2, i32 %a3, i32 %a4, i32 %a5, i8 %a6) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v7 = call { i8, i1 } @llvm.umul.with.overflow.i8(i8 -25, i8 %a6)
  %v8 = extractvalue { i8, i1 } %v7, 1
  %v9 = sext i1 %v8 to i8
  ret i8 %v9
}

define <2 x float> @aarch64.resize_lanes(<2 x double> %a0) {
  %v1 = fptrunc <2 x double> %a0 to <2 x float>
  ret <2 x float> %v1
}

define i32 @funnel_masked_count(i32 %a0, i32 %a1) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v2 = and i32 %a1, 31
  %v3 = call i32 @llvm.fshr.i32(i32 %a0, i32 768, i32 %v2)
  ret i32 %v3
}

define i64 @checked_double(i32 %a0, i64 %a1, i64 %a2, i32 %a3, i32 %a4, i64 %a5, i8 %a6) {
  %v7 = call { i64, i1 } @llvm.umul.with.overflow.i64(i64 2, i64 %a5)
  %v8 = extractvalue { i64, i1 } %v7, 1
  %v9 = extractvalue { i64, i1 } %v7, 0
  %v10 = select i1 %v8, i64 10, i64 %v9
  ret i64 %v10
}

define i1 @bool_difference(i1 %a0) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = call i1 @llvm.usub.sat.i1(i1 %a0, i1 false)
  %v2 = add i1 %v1, false
  ret i1 %v2
}

define i128 @expand_checked(i128 %a0, i128 %a3) {
  %v1 = call { i128, i1 } @llvm.sadd.with.overflow.i128(i128 %a0, i128 %a0)
  %v2 = extractvalue { i128, i1 } %v1, 1
  %v4 = extractvalue { i128, i1 } %v1, 0
  %v5 = select i1 %v2, i128 %a3, i128 %v4
  %v6 = call i128 @llvm.fshl.i128(i128 %v5, i128 -12, i128 96)
  ret i128 %v6
}

define i128 @expand_shift(i128 %a0) "target-features"="+avx" {
  %v1 = shl i128 %a0, %a0
  %v2 = ashr i128 %v1, 116
  ret i128 %v2
}

define i7 @signed_sum_fits(i7 %a0) {
  %v1 = icmp ule i7 %a0, 0
  %v2 = zext i1 %v1 to i7
  %v3 = call i7 @llvm.ssub.sat.i7(i7 %v2, i7 12)
  ret i7 %v3
}

define void @store_low_double(double %a0, ptr %a2) {
  %v1 = fneg double %a0
  %v3 = getelementptr double, ptr %a2, i64 4
  store double %v1, ptr %v3, align 8
  ret void
}

define float @call(float %a1) {
  %v0 = call float @llvm.rint.f32(float 0x3FE0000000000000)
  %v2 = frem float %v0, %a1
  ret float %v2
}

define zeroext i8 @scan_narrow_nonzero(i1 %a0) {
  %v1 = call i1 @llvm.cttz.i1(i1 %a0, i1 true)
  %v2 = sext i1 %v1 to i8
  ret i8 %v2
}

define i8 @freeze_(i8 zeroext %a0) {
  %v1 = and i8 %a0, %a0
  %v2 = freeze i8 %v1
  ret i8 %v2
}

define i32 @checked_signed_sum_fits(i16 signext %a0) {
  %v1 = zext i16 %a0 to i32
  %v2 = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %v1, i32 %v1)
  %v3 = extractvalue { i32, i1 } %v2, 1
  %v4 = extractvalue { i32, i1 } %v2, 0
  %v5 = select i1 %v3, i32 17, i32 %v4
  ret i32 %v5
}

define float @negate_twice(float %a0) {
  %v1 = fneg float %a0
  %v2 = fneg float %v1
  ret float %v2
}

define i32 @funnel_left_(i32 %a0) {
  %v1 = call i32 @llvm.fshl.i32(i32 -114689, i32 %a0, i32 %a0)
  %v2 = call i32 @llvm.fshr.i32(i32 %v1, i32 524288, i32 16)
  ret i32 %v2
}

define <16 x i8> @lanes_constant_outwards(<16 x i8> %a0, <16 x i8> %a2) {
  %v1 = and <16 x i8> %a0, <i8 -8, i8 -8, i8 -8, i8 -8, i8 -8, i8 -8, i8 -8, i8 -8, i8 -8, i8 -8, i8 -8, i8 -8, i8 -8, i8 -8, i8 -8, i8 -8>
  %v3 = and <16 x i8> %a2, %v1
  ret <16 x i8> %v3
}

define i128 @expand_reversal(i128 %a0) "target-features"="+avx" {
  %v1 = call i128 @llvm.ctlz.i128(i128 %a0, i1 false)
  %v2 = call i128 @llvm.bswap.i128(i128 %v1)
  ret i128 %v2
}

define i128 @expand_abs(i128 %a0) "target-features"="+avx" {
  %v1 = call i128 @llvm.abs.i128(i128 %a0, i1 false)
  %v2 = lshr i128 %v1, 52
  ret i128 %v2
}

define float @call_(float %a0, float %a1) {
  %v2 = frem float %a0, %a1
  %v3 = frem float %v2, %a0
  ret float %v3
}

define i8 @widen_ctlz_of_nonzero(i8 %a0) {
  %v1 = call i8 @llvm.ctlz.i8(i8 %a0, i1 true)
  %v2 = or i8 %v1, %a0
  ret i8 %v2
}

define <4 x float> @load_of_stored(<4 x float> %a0, ptr %a1) {
  store <4 x float> %a0, ptr %a1, align 1
  %v2 = load <4 x float>, ptr %a1, align 16
  ret <4 x float> %v2
}

define i128 @expand_extreme(i128 %a0, i128 %a2) {
  %v1 = add i128 %a0, %a0
  %v3 = call i128 @llvm.smax.i128(i128 %a2, i128 %v1)
  ret i128 %v3
}

define i16 @export_(i16 %a0, ptr %a4, i16 %a6) {
entry:
  switch i16 %a0, label %case1 [
    i16 1, label %case2
    i16 8, label %case2
    i16 15, label %case2
    i16 22, label %case2
    i16 29, label %case2
    i16 36, label %case2
  ]
case1:
  %v5 = load i16, ptr %a4, align 2
  br label %join3
case2:
  br label %join3
join3:
  %v7 = phi i16 [ %v5, %case1 ], [ %a6, %case2 ]
  ret i16 %v7
}

define <2 x double> @lanes_fused(ptr %a0, <2 x double> %a3, <2 x double> %a4) {
  %v1 = getelementptr <2 x double>, ptr %a0, i64 -2
  %v2 = load <2 x double>, ptr %v1, align 16
  %v5 = call <2 x double> @llvm.fmuladd.v2f64(<2 x double> %a4, <2 x double> %a3, <2 x double> %v2)
  ret <2 x double> %v5
}

define { <2 x i64>, i16 } @spread_lane(<2 x i64> %a0, i16 zeroext %a2) {
  %v1 = shufflevector <2 x i64> %a0, <2 x i64> %a0, <2 x i32> <i32 2, i32 2>
  %v3 = call i16 @llvm.cttz.i16(i16 %a2, i1 false)
  %v4 = insertvalue { <2 x i64>, i16 } poison, <2 x i64> %v1, 0
  %v5 = insertvalue { <2 x i64>, i16 } %v4, i16 %v3, 1
  ret { <2 x i64>, i16 } %v5
}

define double @add_negated(double %a0) {
  %v1 = fneg double %a0
  %v2 = fadd double %v1, %v1
  ret double %v2
}

define <16 x i8> @lanes_zero_absorbs(<16 x i8> %a0) {
  %v1 = sub <16 x i8> %a0, %a0
  %v2 = and <16 x i8> %v1, %a0
  ret <16 x i8> %v2
}

define void @expand_store(i128 %a0, ptr %a2) {
  %v1 = add i128 %a0, %a0
  %v3 = getelementptr inbounds i128, ptr %a2, i64 1
  store i128 %v1, ptr %v3, align 16
  ret void
}

define float @load_low_float(ptr %a0) {
  %v1 = getelementptr i8, ptr %a0, i8 8
  %v2 = load float, ptr %v1, align 1
  %v3 = fneg float %v2
  ret float %v3
}

define float @narrow_widened(i64 %a0, i64 %a1, i64 %a2, i64 %a3, i64 %a4, i32 %a5, float %a6) {
  %v7 = fpext float %a6 to double
  %v8 = fptrunc double %v7 to float
  ret float %v8
}

define i16 @count_narrow_ones(i32 %a0) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = trunc i32 %a0 to i16
  %v2 = call i16 @llvm.ctpop.i16(i16 %v1)
  ret i16 %v2
}

define void @store_unchanged(ptr %a0) {
  %v1 = getelementptr inbounds i16, ptr %a0, i64 -1
  store i16 5, ptr %v1, align 2
  %v2 = load i17, ptr %a0, align 1
  store i17 %v2, ptr %a0, align 1
  ret void
}

define <8 x i16> @lanes_mul_by_power(<8 x i16> %a0) {
  %v1 = mul <8 x i16> %a0, <i16 4, i16 4, i16 4, i16 4, i16 4, i16 4, i16 4, i16 4>
  %v2 = sub <8 x i16> %v1, %a0
  ret <8 x i16> %v2
}

define i16 @divide_zero(i16 %a0) {
  %v1 = and i16 %a0, 15
  %v2 = ashr i16 %a0, %v1
  %v3 = udiv i16 0, %v2
  ret i16 %v3
}

define i16 @stack_address(i16 %a1, i64 %a2) {
  %s0 = alloca [16 x i16], align 2
  store i16 %a1, ptr %s0, align 2
  %v3 = and i64 %a2, 15
  %v4 = getelementptr inbounds i16, ptr %s0, i64 %v3
  %v5 = load i16, ptr %v4, align 2
  ret i16 %v5
}

define float @product_of_negated(float %a0) {
  %v1 = fneg float %a0
  %v2 = fmul float %v1, %a0
  ret float %v2
}

define i16 @select_on_both(i1 %a0, i1 %a1) {
  %v2 = mul i1 %a0, %a1
  %v3 = select i1 %v2, i16 -32767, i16 11
  ret i16 %v3
}

define <2 x double> @low_vector(<4 x double> %a0, ptr %a2) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = shufflevector <4 x double> %a0, <4 x double> %a0, <2 x i32> <i32 0, i32 poison>
  %v3 = getelementptr i8, ptr %a2, i16 0
  store <2 x double> <double 0xC1DFFFFFFFC00000, double 0xC1DFFFFFFFC00000>, ptr %v3, align 1
  ret <2 x double> %v1
}

define i8 @equal_xor_(i32 %a0) {
  %v1 = xor i32 %a0, 969550072
  %v2 = icmp uge i32 %v1, 1
  %v3 = zext i1 %v2 to i8
  ret i8 %v3
}

define i64 @high_half_of_shift(i64 %a0, i64 %a5) {
  %v1 = call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %a0, i64 16)
  %v2 = extractvalue { i64, i1 } %v1, 1
  %v3 = extractvalue { i64, i1 } %v1, 0
  %v4 = select i1 %v2, i64 262144, i64 %v3
  %v6 = ashr i64 %v4, %a5
  ret i64 %v6
}

define i64 @there_and_back(i1 %a0) {
  %v1 = sitofp i1 %a0 to float
  %v2 = fptoui float %v1 to i64
  ret i64 %v2
}

define <4 x float> @blend_low_lane(<4 x float> %a0, float %a1) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v2 = insertelement <4 x float> %a0, float %a1, i32 0
  %v3 = fadd <4 x float> %v2, %v2
  ret <4 x float> %v3
}

define void @store_undefined(i8 zeroext %a0, ptr %a2) {
  %v1 = udiv i8 %a0, 0
  store i8 %v1, ptr %a2, align 1
  ret void
}

define <4 x i32> @lanes_abs_by_extreme(<16 x i8> %a0) {
  %v1 = call <16 x i8> @llvm.abs.v16i8(<16 x i8> %a0, i1 true)
  %v2 = bitcast <16 x i8> %v1 to <4 x i32>
  ret <4 x i32> %v2
}

define i1 @count_in_parallel(i16 signext %a0) "target-features"="+avx" {
  %v1 = call i16 @llvm.ctpop.i16(i16 %a0)
  %v2 = icmp sle i16 4398, %v1
  ret i1 %v2
}

define <2 x i64> @lanes_merge_constants(<2 x i64> %a0) {
  %v1 = xor <2 x i64> %a0, <i64 3130890265254236300, i64 -4294967296>
  %v2 = xor <2 x i64> %v1, <i64 4, i64 1>
  ret <2 x i64> %v2
}

define i128 @abs_of_nonnegative(i32 zeroext %a0) {
  %v1 = zext i32 %a0 to i128
  %v2 = call i128 @llvm.abs.i128(i128 %v1, i1 false)
  ret i128 %v2
}

define i1 @equal_and_ordered(float %a0) {
  %v1 = fcmp oeq float 0xC5522186A0000000, %a0
  %v2 = select i1 %v1, i8 -32, i8 -8
  %v3 = icmp sgt i8 %v2, -128
  ret i1 %v3
}

define i64 @checked_signed_product_fits(i64 %a0) "target-features"="+avx" {
  %v1 = sub i64 %a0, %a0
  %v2 = call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %v1, i64 7)
  %v3 = extractvalue { i64, i1 } %v2, 1
  %v4 = extractvalue { i64, i1 } %v2, 0
  %v5 = select i1 %v3, i64 %v1, i64 %v4
  ret i64 %v5
}

define <16 x i8> @double_bytes(<16 x i8> %a0) {
  %v1 = mul <16 x i8> %a0, <i8 2, i8 2, i8 2, i8 2, i8 2, i8 2, i8 2, i8 2, i8 2, i8 2, i8 2, i8 2, i8 2, i8 2, i8 2, i8 2>
  %v2 = add <16 x i8> <i8 75, i8 15, i8 0, i8 3, i8 15, i8 75, i8 3, i8 15, i8 0, i8 15, i8 3, i8 0, i8 3, i8 3, i8 75, i8 3>, %v1
  ret <16 x i8> %v2
}

define float @sub_negated(float %a0) {
  %v1 = fneg float %a0
  %v2 = fsub float 0x4170000000000000, %v1
  ret float %v2
}

define i128 @count_of_nonzero(i128 %a0) {
  %v1 = or i128 85070591730234615865843651857942052863, %a0
  %v2 = call i128 @llvm.cttz.i128(i128 %v1, i1 false)
  ret i128 %v2
}

define i64 @funnel_right_(i64 %a0, i64 %a1) {
  %v2 = icmp ne i64 %a1, -1
  %v3 = select i1 %v2, i64 %a0, i64 %a1
  %v4 = call i64 @llvm.fshr.i64(i64 4, i64 %v3, i64 %v3)
  ret i64 %v4
}

define void @store_before_bitcast(ptr %a0) "target-features"="+avx" {
  %v1 = getelementptr <16 x i8>, ptr %a0, i64 1
  %v2 = load <16 x i8>, ptr %v1, align 16
  %v3 = bitcast <16 x i8> %v2 to <8 x i16>
  %v4 = getelementptr inbounds i8, ptr %a0, i64 1
  store <8 x i16> %v3, ptr %v4, align 1
  ret void
}

define signext i1 @select_and_not(i1 %a0, i1 %a1) "target-features"="+avx" {
  %v2 = select i1 %a0, i1 false, i1 %a1
  %v3 = icmp samesign ne i1 %v2, false
  ret i1 %v3
}

define i32 @jump(i32 zeroext %a0) {
entry:
  %v1 = icmp slt i32 65535, %a0
  br i1 %v1, label %then2, label %else3
then2:
  %v4 = udiv i32 %a0, %a0
  br label %else3
else3:
  %v5 = phi i32 [ %a0, %entry ], [ %v4, %then2 ]
  ret i32 %v5
}

define i2 @widen_ctpop(i1 %a0) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = zext i1 %a0 to i2
  %v2 = call i2 @llvm.ctpop.i2(i2 %v1)
  %v3 = call i2 @llvm.ctpop.i2(i2 %v2)
  ret i2 %v3
}

define i64 @signs_are_clear(i1 %a0) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = zext i1 %a0 to i64
  %v2 = or i64 %v1, %v1
  %v3 = srem i64 13, %v2
  ret i64 %v3
}

define i128 @expand_product(i64 %a0) {
  %v1 = zext i64 %a0 to i128
  %v2 = mul i128 %v1, %v1
  %v3 = freeze i128 %v2
  ret i128 %v3
}

define double @convert_nonnegative(i64 %a0) {
  %v1 = urem i64 %a0, %a0
  %v2 = call i64 @llvm.ctpop.i64(i64 %v1)
  %v3 = uitofp i64 %v2 to double
  ret double %v3
}

define i16 @checked_sum_fits(i16 %a0, i16 %a6) "target-features"="+avx" {
  %v1 = xor i16 %a0, %a0
  %v2 = call { i16, i1 } @llvm.uadd.with.overflow.i16(i16 %v1, i16 -2)
  %v3 = extractvalue { i16, i1 } %v2, 1
  %v4 = extractvalue { i16, i1 } %v2, 0
  %v5 = select i1 %v3, i16 8, i16 %v4
  %v7 = sub i16 %a6, %v5
  ret i16 %v7
}

define i128 @funnel_of_low(i1 zeroext %a0, i128 %a1, i128 %a3) {
  %v2 = lshr i128 2, 70
  %v4 = call i128 @llvm.fshr.i128(i128 %v2, i128 %a3, i128 70)
  %v5 = select i1 %a0, i128 %a1, i128 %v4
  ret i128 %v5
}

define i8 @extract_low_byte(<16 x i8> %a0, i16 %a2) {
  %v1 = extractelement <16 x i8> %a0, i32 2
  %v3 = icmp samesign eq i16 %a2, %a2
  %v4 = select i1 %v3, i8 3, i8 11
  %v5 = call i8 @llvm.smax.i8(i8 %v1, i8 %v4)
  ret i8 %v5
}

define i7 @compare_with_nan(i1 %a0, double %a2) {
  %v1 = zext i1 %a0 to i7
  %v3 = fcmp uge double %a2, 0x7FF8000000000000
  %v4 = sext i1 %v3 to i7
  %v5 = sub i7 %v1, %v4
  ret i7 %v5
}

define <4 x float> @insert_float_(<4 x float> %a0, float %a2) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = fmul <4 x float> %a0, %a0
  %v3 = insertelement <4 x float> %v1, float %a2, i32 1
  %v4 = fsub <4 x float> %v3, %v1
  ret <4 x float> %v4
}

define float @extreme_unless_nan(float %a0, float %a2) "target-features"="+avx" {
  %v1 = fsub float %a0, 0xC05FC00000000000
  %v3 = fdiv float %v1, %a2
  %v4 = call float @llvm.maxnum.f32(float %v3, float %a0)
  ret float %v4
}

define i128 @expand_signed_product(i128 %a0, i16 %a2) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = trunc i128 %a0 to i16
  %v3 = icmp sge i16 %v1, %a2
  %v4 = sext i1 %v3 to i128
  %v5 = mul i128 %v4, %v4
  ret i128 %v5
}

define i8 @remainder_by_division(i1 %a0) {
  %v1 = sext i1 %a0 to i8
  %v2 = call { i8, i1 } @llvm.usub.with.overflow.i8(i8 7, i8 %v1)
  %v3 = extractvalue { i8, i1 } %v2, 1
  %v4 = zext i1 %v3 to i8
  %v5 = urem i8 %v4, %v1
  ret i8 %v5
}

define <2 x i64> @aarch64.lanes_compare_swapped(<2 x i64> %a0, <2 x i64> %a2, i64 %a5) {
  %v1 = icmp ult <2 x i64> %a0, <i64 -9223372036854775808, i64 4>
  %v3 = sub nsw <2 x i64> %a2, zeroinitializer
  %v4 = select <2 x i1> %v1, <2 x i64> <i64 -9223372036854775808, i64 -9223372036854775808>, <2 x i64> %v3
  %v6 = insertelement <2 x i64> %v4, i64 %a5, i8 1
  ret <2 x i64> %v6
}

define <4 x i32> @aarch64.lanes_compare_with_zero(<4 x i32> %a0, <4 x i32> %a4) {
  %v1 = icmp sge <4 x i32> %a0, zeroinitializer
  %v2 = icmp slt <4 x i32> %a0, <i32 256, i32 256, i32 256, i32 -1066288474>
  %v3 = sext <4 x i1> %v2 to <4 x i32>
  %v5 = select <4 x i1> %v1, <4 x i32> %v3, <4 x i32> %a4
  ret <4 x i32> %v5
}

define float @copy_known_sign(float %a0) {
  %v1 = freeze float %a0
  %v2 = freeze float %v1
  %v3 = call float @llvm.copysign.f32(float %v2, float 0x41FA435220000000)
  ret float %v3
}

define { i8, i8 } @sdiv_by_power(i8 %a0, i32 %a3) {
  %v1 = sdiv i8 %a0, -8
  %v2 = add i8 %v1, %a0
  %v4 = trunc i32 %a3 to i8
  %v5 = insertvalue { i8, i8 } poison, i8 %v2, 0
  %v6 = insertvalue { i8, i8 } %v5, i8 %v4, 1
  ret { i8, i8 } %v6
}

define i32 @expand_select_cc(i128 %a0, i32 %a2, ptr %a3) {
  %v1 = icmp sle i128 15, %a0
  %v4 = getelementptr i32, ptr %a3, i64 7
  %v5 = load i32, ptr %v4, align 4
  %v6 = select i1 %v1, i32 %a2, i32 %v5
  %v7 = select i1 %v1, i32 %v6, i32 868601095
  ret i32 %v7
}

define void @extract_from_half(<16 x i16> %a0, i16 zeroext %a2, ptr %a6) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = extractelement <16 x i16> %a0, i32 0
  %v3 = mul i16 %v1, %a2
  %v4 = icmp slt i16 %v3, %a2
  %v5 = zext i1 %v4 to i16
  %v7 = getelementptr i16, ptr %a6, i64 4
  store i16 %v5, ptr %v7, align 2
  ret void
}

define i64 @urem_by_greatest(i64 %a0) {
  %v1 = urem i64 %a0, -1
  %v2 = shl i64 %v1, %a0
  %v3 = call i64 @llvm.cttz.i64(i64 %v2, i1 false)
  ret i64 %v3
}

define i1 @spread_odd_lanes(<4 x float> %a0, <4 x float> %a1, float %a4) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v2 = fadd <4 x float> %a1, %a0
  %v3 = extractelement <4 x float> %v2, i32 1
  %v5 = fcmp olt float %v3, %a4
  ret i1 %v5
}

define void @store_condition(i8 %a0, ptr %a4) {
  %v1 = and i8 %a0, 15
  %v2 = icmp eq i8 %v1, -74
  %v3 = zext i1 %v2 to i8
  %v5 = getelementptr i8, ptr %a4, i64 4
  store i8 %v3, ptr %v5, align 1
  ret void
}

define double @number_or_extreme(double %a0) "target-features"="+avx" {
  %v1 = call double @llvm.maxnum.f64(double %a0, double 0x0000000000000000)
  %v2 = fadd double %v1, 0xC3F0000000000000
  %v3 = call double @llvm.maxnum.f64(double 0x2E3F670506B9EC52, double %v2)
  ret double %v3
}

define <8 x i16> @lanes_clear_bits(<8 x i16> %a0) {
  %v1 = xor <8 x i16> %a0, <i16 -1, i16 3, i16 3, i16 10, i16 -1, i16 -1, i16 10, i16 -1>
  %v2 = and <8 x i16> <i16 -4, i16 -4, i16 -4, i16 -4, i16 -4, i16 -4, i16 -4, i16 -4>, %v1
  %v3 = xor <8 x i16> %v2, <i16 -32768, i16 1, i16 13, i16 -17742, i16 -32768, i16 1, i16 13, i16 -17742>
  ret <8 x i16> %v3
}

define i16 @sdiv_by_minus_one(i16 signext %a0, i32 %a2) {
  %v1 = add nsw i16 -31212, %a0
  %v3 = icmp eq i32 %a2, %a2
  %v4 = sext i1 %v3 to i16
  %v5 = sdiv i16 %v1, %v4
  ret i16 %v5
}

define void @negated_by_constant(double %a0, ptr %a3) {
  %v1 = fneg double %a0
  %v2 = fmul double %v1, 0xC1EFFFFFFFE00000
  %v4 = getelementptr inbounds double, ptr %a3, i64 -2
  store double %v2, ptr %v4, align 8
  ret void
}

define void @swap_low_bytes(i16 %a0, i16 %a2, ptr %a5) {
  %v1 = lshr i16 %a0, 13
  %v3 = call i16 @llvm.umax.i16(i16 %a2, i16 %v1)
  %v4 = call i16 @llvm.bswap.i16(i16 %v3)
  store i16 %v4, ptr %a5, align 1
  ret void
}

define void @store_before_extension(i32 zeroext %a0, ptr %a2) {
  %v1 = zext nneg i32 %a0 to i50
  %v3 = getelementptr inbounds i50, ptr %a2, i64 -2
  store i50 %v1, ptr %v3, align 8
  %v4 = load i50, ptr %a2, align 1
  store i50 %v4, ptr %a2, align 8
  ret void
}

define <2 x i64> @aarch64.lanes_extreme_by_mask(<2 x i64> %a0) {
  %v1 = ashr <2 x i64> %a0, %a0
  %v2 = add nuw nsw <2 x i64> %v1, %a0
  %v3 = call <2 x i64> @llvm.smax.v2i64(<2 x i64> %v1, <2 x i64> %v2)
  %v4 = call <2 x i64> @llvm.uadd.sat.v2i64(<2 x i64> %v2, <2 x i64> %v3)
  ret <2 x i64> %v4
}

define { i64, i32 } @negate_magnitude(float %a0, i32 %a4) {
  %v1 = call float @llvm.copysign.f32(float %a0, float 0xC000000000000000)
  %v2 = fcmp une float %v1, %a0
  %v3 = zext i1 %v2 to i64
  %v5 = ashr i32 %a4, 0
  %v6 = mul nuw nsw i32 511, %v5
  %v7 = insertvalue { i64, i32 } poison, i64 %v3, 0
  %v8 = insertvalue { i64, i32 } %v7, i32 %v6, 1
  ret { i64, i32 } %v8
}

define zeroext i1 @not_of_conditions(i1 %a0) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = or disjoint i1 %a0, true
  %v2 = icmp eq i1 %v1, true
  %v3 = select i1 %a0, i1 %a0, i1 %v2
  %v4 = xor i1 %v3, %v1
  ret i1 %v4
}

define i16 @jump_on_bit(i1 %a0, i16 signext %a4, i16 %a5, i16 %a8) {
entry:
  br i1 %a0, label %then1, label %else2
then1:
  %v6 = srem i16 %a4, %a5
  br label %join3
else2:
  br label %join3
join3:
  %v7 = phi i16 [ %v6, %then1 ], [ -32768, %else2 ]
  %v9 = ashr i16 %v7, %a8
  %v10 = and i16 %v9, -5236
  ret i16 %v10
}

define i8 @urem_of_small(i8 zeroext %a0, i32 %a1) {
  %v2 = icmp ugt i32 1073741820, %a1
  %v3 = select i1 %v2, i8 %a0, i8 14
  %v4 = call i8 @llvm.cttz.i8(i8 %v3, i1 false)
  %v5 = urem i8 %v4, 37
  %v6 = call i8 @llvm.usub.sat.i8(i8 %v5, i8 %v4)
  ret i8 %v6
}

define <4 x float> @scale_by_one(<4 x float> %a0) {
  %v1 = fadd <4 x float> %a0, %a0
  %v2 = fadd <4 x float> %v1, %a0
  %v3 = fdiv <4 x float> %v2, <float 0x3FF0000000000000, float 0x3FF0000000000000, float 0x3FF0000000000000, float 0x3FF0000000000000>
  %v4 = fadd <4 x float> %v2, %v3
  ret <4 x float> %v4
}

define i32 @load_as_other_type(ptr %a0, i32 %a4, ptr %a5, i32 %a6, i32 %a9) {
  %v1 = getelementptr <2 x i16>, ptr %a0, i64 1
  %v2 = load <2 x i16>, ptr %v1, align 1
  %v3 = bitcast <2 x i16> %v2 to i32
  %v7 = getelementptr i32, ptr %a5, i32 %a6
  store i32 %a4, ptr %v7, align 4
  %v8 = call i32 @llvm.cttz.i32(i32 %v3, i1 false)
  %v10 = call i32 @llvm.fshl.i32(i32 %v8, i32 %a9, i32 13)
  ret i32 %v10
}

define <2 x i64> @lanes_multiply_halves(<2 x i64> %a0, <2 x i64> %a2, i64 %a4) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = or <2 x i64> %a0, %a0
  %v3 = mul <2 x i64> %a2, %v1
  %v5 = call i64 @llvm.cttz.i64(i64 %a4, i1 true)
  %v6 = insertelement <2 x i64> %v3, i64 %v5, i32 0
  ret <2 x i64> %v6
}

define i8 @funnel_bytes_left(i8 %a0, i1 %a3) "target-features"="+avx" {
  %v1 = sub i8 %a0, 9
  %v2 = or i8 %v1, 1
  %v4 = zext i1 %a3 to i8
  %v5 = and i8 %v2, 7
  %v6 = call i8 @llvm.fshl.i8(i8 %v2, i8 %v4, i8 %v5)
  ret i8 %v6
}

define i64 @reverse_twice(i64 %a0, i32 %a4) {
  %v1 = trunc i64 %a0 to i32
  %v2 = call i32 @llvm.bitreverse.i32(i32 %v1)
  %v3 = call i32 @llvm.bitreverse.i32(i32 %v2)
  %v5 = icmp sgt i32 %v3, %a4
  %v6 = zext i1 %v5 to i64
  ret i64 %v6
}

define double @negate_scaled(double %a0, i32 %a3) "target-features"="+avx" {
  %v1 = fmul double %a0, 0x4170000000000000
  %v2 = fneg double %v1
  %v4 = uitofp i32 %a3 to double
  %v5 = fsub double %v2, %v4
  ret double %v5
}

define i64 @abs_twice(i64 %a0, i64 %a6) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = call i64 @llvm.abs.i64(i64 %a0, i1 false)
  %v2 = call i64 @llvm.abs.i64(i64 %v1, i1 false)
  %v3 = lshr i64 %v2, 16
  %v4 = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %v3, i64 -2)
  %v5 = extractvalue { i64, i1 } %v4, 1
  %v7 = extractvalue { i64, i1 } %v4, 0
  %v8 = select i1 %v5, i64 %a6, i64 %v7
  ret i64 %v8
}

define void @exact_sdiv(i8 %a0, ptr %a4) {
  %v1 = sdiv exact i8 %a0, -120
  %v2 = xor i8 %v1, 64
  %v3 = zext i8 %v2 to i16
  store i16 %v3, ptr %a4, align 1
  ret void
}

define void @subtract_in_place(i32 %a0, ptr %a1) "target-features"="+avx" {
  %v2 = getelementptr i8, ptr %a1, i64 16
  store i32 %a0, ptr %v2, align 1
  %v3 = load i32, ptr %a1, align 4
  %v4 = sub i32 %v3, %a0
  store i32 %v4, ptr %a1, align 1
  ret void
}

define i32 @extract_shuffled(i1 %a0, <2 x i32> %a1, ptr %a2) {
  %v3 = getelementptr inbounds i8, ptr %a2, i64 -8
  store <2 x i32> <i32 17, i32 17>, ptr %v3, align 1
  %v4 = shufflevector <2 x i32> %a1, <2 x i32> %a1, <2 x i32> <i32 1, i32 3>
  %v5 = extractelement <2 x i32> %v4, i64 1
  %v6 = select i1 %a0, i32 65536, i32 %v5
  ret i32 %v6
}

define i64 @exact_udiv(i8 %a0) "target-features"="+avx" {
  %v1 = zext i8 %a0 to i64
  %v2 = or disjoint i64 %v1, 13
  %v3 = srem i64 %v2, 256
  %v4 = urem i64 11, %v3
  %v5 = udiv exact i64 %v4, 65280
  ret i64 %v5
}

define <2 x i32> @aarch64.permute(i32 %a0, i8 %a1, i64 %a2, i64 %a3, i64 %a4, i32 %a5, <2 x i32> %a6, <2 x i32> %a8, <2 x i32> %a13) {
  %v7 = shufflevector <2 x i32> %a6, <2 x i32> poison, <2 x i32> <i32 0, i32 1>
  %v9 = and <2 x i32> %a8, <i32 31, i32 31>
  %v10 = ashr <2 x i32> %v7, %v9
  %v11 = ashr <2 x i32> %v10, <i32 30, i32 30>
  %v12 = shufflevector <2 x i32> %v11, <2 x i32> <i32 1220431371, i32 1220431371>, <2 x i32> <i32 1, i32 2>
  %v14 = and <2 x i32> %v12, %a13
  ret <2 x i32> %v14
}

define <4 x i32> @lanes_and_not(<4 x i32> %a0, <4 x i32> %a3) {
  %v1 = add <4 x i32> %a0, %a0
  %v2 = or <4 x i32> %v1, <i32 -1, i32 -1, i32 -1, i32 -1>
  %v4 = add <4 x i32> %a3, <i32 -2147483648, i32 -2147483648, i32 -2147483648, i32 -2147483648>
  %v5 = xor <4 x i32> %v4, %v2
  %v6 = and <4 x i32> %v5, %v1
  ret <4 x i32> %v6
}

define <4 x i32> @lanes_shift_each(i8 %a0, i8 %a1, <4 x i32> %a3, <4 x i32> %a6) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v2 = icmp ugt i8 %a0, %a1
  %v4 = select i1 %v2, <4 x i32> %a3, <4 x i32> zeroinitializer
  %v5 = shl <4 x i32> %v4, <i32 23, i32 23, i32 8, i32 23>
  %v7 = lshr <4 x i32> %v5, %a6
  %v8 = shl <4 x i32> %v7, <i32 9, i32 11, i32 23, i32 9>
  ret <4 x i32> %v8
}

define void @sub_scaled(ptr %a0) {
  %v1 = getelementptr i16, ptr %a0, i64 1
  %v2 = load i16, ptr %v1, align 2
  %v3 = uitofp i16 %v2 to double
  %v4 = fdiv double %v3, 0x4170000000000000
  %v5 = fsub double %v3, %v4
  store double %v5, ptr %a0, align 1
  ret void
}

define i8 @compare_if(i32 %a0, i32 %a1, ptr %a4, i8 %a8) {
  %v2 = icmp ult i32 %a0, %a1
  %v3 = icmp ne i32 %a1, 8
  %v5 = getelementptr i8, ptr %a4, i64 3
  %v6 = load i8, ptr %v5, align 1
  %v7 = mul i8 %v6, 2
  %v9 = add i8 %a8, -29
  %v10 = select i1 %v3, i8 %v9, i8 %v7
  %v11 = select i1 %v2, i8 %v9, i8 %v10
  ret i8 %v11
}

define i1 @checked_product_memory(ptr %a0, i32 %a3) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v1 = load i64, ptr %a0, align 1
  %v2 = call i64 @llvm.smax.i64(i64 %v1, i64 %v1)
  %v4 = zext i32 %a3 to i64
  %v5 = call i64 @llvm.ctlz.i64(i64 %v4, i1 false)
  %v6 = call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %v2, i64 %v5)
  %v7 = extractvalue { i64, i1 } %v6, 1
  ret i1 %v7
}

define <16 x i8> @aarch64.insert_in_order(<16 x i8> %a0, i8 %a1) {
  %v2 = insertelement <16 x i8> %a0, i8 %a1, i32 12
  %v3 = or disjoint i8 %a1, 7
  %v4 = lshr i8 %v3, 0
  %v5 = insertelement <16 x i8> %v2, i8 %v4, i32 3
  %v6 = or <16 x i8> <i8 -127, i8 -128, i8 -128, i8 79, i8 -127, i8 -128, i8 120, i8 -128, i8 120, i8 79, i8 79, i8 79, i8 -127, i8 79, i8 -128, i8 79>, %v5
  ret <16 x i8> %v6
}

define void @store_zeros(i64 %a0, ptr %a5) {
  %v1 = call i64 @llvm.umin.i64(i64 %a0, i64 %a0)
  %v2 = insertelement <2 x i64> zeroinitializer, i64 %v1, i32 1
  %v3 = sub <2 x i64> %v2, %v2
  %v4 = and <2 x i64> %v3, %v2
  %v6 = getelementptr <2 x i64>, ptr %a5, i64 4
  store <2 x i64> %v4, ptr %v6, align 16
  ret void
}

define i8 @count_bytes_wide(i8 %a0, i8 %a1, i8 %a6) "target-features"="+avx2,+bmi,+bmi2,+lzcnt,+movbe,+popcnt" {
  %v2 = call i8 @llvm.ctlz.i8(i8 %a1, i1 false)
  %v3 = and i8 %v2, 7
  %v4 = shl i8 %a0, %v3
  %v5 = call i8 @llvm.usub.sat.i8(i8 %v4, i8 -4)
  %v7 = sdiv i8 %v5, %a6
  ret i8 %v7
}

define <2 x i64> @bitcast_twice(<4 x i32> %a) {
  %x = bitcast <4 x i32> %a to <8 x i16>
  %r = bitcast <8 x i16> %x to <2 x i64>
  ret <2 x i64> %r
}

define i32 @sdiv_by_least(i32 %a) {
  %r = sdiv i32 %a, -2147483648
  ret i32 %r
}

define i8 @udiv_by_shifted_power(i8 %a, i8 %b) {
  %x = shl i8 4, %b
  %r = udiv i8 %a, %x
  ret i8 %r
}

define i8 @urem_by_shifted_power(i8 %a, i8 %b) {
  %x = shl i8 4, %b
  %r = urem i8 %a, %x
  ret i8 %r
}

define i1 @remainder_is_zero(i8 %a) {
  %x = urem i8 %a, 7
  %r = icmp eq i8 %x, 0
  ret i1 %r
}

define i1 @all_clear(i32 %a, i32 %b) {
  %x = icmp eq i32 %a, 0
  %y = icmp eq i32 %b, 0
  %r = and i1 %x, %y
  ret i1 %r
}

define i32 @all_set(i32 %a, i32 %b) {
  %x = icmp slt i32 %a, 0
  %y = icmp slt i32 %b, 0
  %z = and i1 %x, %y
  %r = zext i1 %z to i32
  ret i32 %r
}

define i32 @both_equal(i32 %a, i32 %b, i32 %c, i32 %d) {
  %x = icmp eq i32 %a, %b
  %y = icmp eq i32 %c, %d
  %z = and i1 %x, %y
  %r = zext i1 %z to i32
  ret i32 %r
}

define i32 @compare_immediate_if(i32 %a, i32 %b, i32 %c) {
  %x = icmp ult i32 %a, %b
  %y = icmp sgt i32 %c, 5
  %z = and i1 %x, %y
  %r = zext i1 %z to i32
  ret i32 %r
}

define i32 @compare_floats_if(i32 %a, float %b, float %c, float %d, i32 %e) {
  %x = fcmp olt float %b, %c
  %y = fcmp olt float %c, %d
  %z = and i1 %x, %y
  %r = select i1 %z, i32 %a, i32 %e
  ret i32 %r
}

define i32 @either_neighbour(i32 %a) {
  %x = icmp eq i32 %a, 4
  %y = icmp eq i32 %a, 6
  %z = or i1 %x, %y
  %r = zext i1 %z to i32
  ret i32 %r
}

define i32 @logic_joins_shifts(i32 %a, i32 %b, i32 %c) {
  %x = shl i32 %a, 3
  %y = shl i32 %b, 3
  %z = xor i32 %x, %c
  %r = xor i32 %z, %y
  ret i32 %r
}

define i16 @bytes_into_one_load(ptr %a) {
  %p = getelementptr i8, ptr %a, i64 1
  %x = load i8, ptr %a, align 1
  %y = load i8, ptr %p, align 1
  %u = zext i8 %x to i16
  %v = zext i8 %y to i16
  %w = shl i16 %v, 8
  %r = or i16 %w, %u
  ret i16 %r
}

define i32 @nonnegative_load(ptr %a, i32 %b) {
  %x = load i8, ptr %a, align 1
  %k = icmp slt i8 %x, 5
  %y = zext nneg i8 %x to i32
  %r = select i1 %k, i32 %y, i32 %b
  ret i32 %r
}

define void @stores_merge_(ptr %a) {
  %p = getelementptr i8, ptr %a, i64 1
  store i8 1, ptr %a, align 1
  store i8 2, ptr %p, align 1
  ret void
}

define void @bytes_into_one_store(ptr %a, i16 %b) {
  %p = getelementptr i8, ptr %a, i64 1
  %x = trunc i16 %b to i8
  %s = lshr i16 %b, 8
  %y = trunc i16 %s to i8
  store i8 %x, ptr %a, align 1
  store i8 %y, ptr %p, align 1
  ret void
}

define void @immediate_in_place(ptr %a) {
  %x = load i32, ptr %a, align 4
  %y = or i32 %x, 512
  store i32 %y, ptr %a, align 4
  ret void
}

define i32 @extreme_of_extreme(i32 %a) {
  %x = call i32 @llvm.smax.i32(i32 %a, i32 3)
  %r = call i32 @llvm.smax.i32(i32 %x, i32 9)
  ret i32 %r
}

define i32 @rotate_twice(i32 %a) {
  %x = call i32 @llvm.fshl.i32(i32 %a, i32 %a, i32 8)
  %r = call i32 @llvm.fshr.i32(i32 %x, i32 %x, i32 3)
  ret i32 %r
}

define i64 @swap_of_high_half(i64 %a) {
  %x = shl i64 %a, 32
  %r = call i64 @llvm.bswap.i64(i64 %x)
  ret i64 %r
}

define i32 @swap_before_shift(i32 %a) {
  %x = lshr i32 %a, 8
  %r = call i32 @llvm.bswap.i32(i32 %x)
  ret i32 %r
}

define float @sub_zero(float %a) {
  %r = fsub float %a, 0x0000000000000000
  ret float %r
}

define float @scale_by_two(float %a) {
  %r = fmul float %a, 0x4000000000000000
  ret float %r
}

define float @scale_by_minus_one(float %a) {
  %r = fmul float %a, 0xBFF0000000000000
  ret float %r
}

define float @sub_from_negative_zero(float %a) {
  %r = fsub float 0x8000000000000000, %a
  ret float %r
}

define float @both_negated(float %a, float %b) {
  %x = fneg float %a
  %y = fneg float %b
  %r = fdiv float %x, %y
  ret float %r
}

define float @negate_negated_factor(float %a, float %b) {
  %x = fneg float %a
  %y = fmul float %x, %b
  %r = fneg float %y
  ret float %r
}

define float @abs_of_signed(float %a) {
  %x = fneg float %a
  %r = call float @llvm.fabs.f32(float %x)
  ret float %r
}

define float @copy_sign_again(float %a, float %b) {
  %x = fneg float %a
  %r = call float @llvm.copysign.f32(float %x, float %b)
  ret float %r
}

define float @copy_clear_sign(float %a, float %b) {
  %x = call float @llvm.fabs.f32(float %b)
  %r = call float @llvm.copysign.f32(float %a, float %x)
  ret float %r
}

define float @least_of_two(float %a, float %b) {
  %k = fcmp olt float %a, %b
  %r = select i1 %k, float %a, float %b
  ret float %r
}

define float @least_or_unordered(float %a, float %b) {
  %k = fcmp ule float %a, %b
  %r = select i1 %k, float %a, float %b
  ret float %r
}

define float @greatest_or_unordered(float %a, float %b) {
  %k = fcmp ule float %a, %b
  %r = select i1 %k, float %b, float %a
  ret float %r
}

define float @fused_both_negated(float %a, float %b, float %c) {
  %x = fneg float %a
  %y = fneg float %c
  %r = call float @llvm.fmuladd.f32(float %x, float %b, float %y)
  ret float %r
}

define float @fused_addend_negated(float %a, float %b, float %c) {
  %y = fneg float %c
  %r = call float @llvm.fmuladd.f32(float %a, float %b, float %y)
  ret float %r
}

define <4 x i32> @lanes_mul_by_minus_one(<4 x i32> %a) {
  %r = mul <4 x i32> %a, <i32 -1, i32 -1, i32 -1, i32 -1>
  ret <4 x i32> %r
}

define <4 x i32> @lanes_udiv_by_power(<4 x i32> %a) {
  %r = udiv <4 x i32> %a, <i32 4, i32 4, i32 4, i32 4>
  ret <4 x i32> %r
}

define <4 x i32> @lanes_add_negation(<4 x i32> %a, <4 x i32> %b) {
  %x = sub <4 x i32> zeroinitializer, %a
  %r = add <4 x i32> %x, %b
  ret <4 x i32> %r
}

define <4 x i32> @lanes_constant_on_right(<4 x i32> %a) {
  %k = icmp slt <4 x i32> zeroinitializer, %a
  %r = sext <4 x i1> %k to <4 x i32>
  ret <4 x i32> %r
}

define <4 x i32> @lanes_compare_signed(<4 x i32> %a, <4 x i32> %b) {
  %k = icmp ult <4 x i32> %a, %b
  %r = sext <4 x i1> %k to <4 x i32>
  ret <4 x i32> %r
}

define <16 x i8> @lanes_at_most(<16 x i8> %a, <16 x i8> %b) {
  %k = icmp ule <16 x i8> %a, %b
  %r = sext <16 x i1> %k to <16 x i8>
  ret <16 x i8> %r
}

define <4 x i32> @lanes_compare_floats(<4 x float> %a, <4 x float> %b) {
  %k = fcmp ogt <4 x float> %a, %b
  %r = sext <4 x i1> %k to <4 x i32>
  ret <4 x i32> %r
}

define <4 x float> @lanes_least_of_two(<4 x float> %a, <4 x float> %b) {
  %k = fcmp olt <4 x float> %a, %b
  %r = select <4 x i1> %k, <4 x float> %a, <4 x float> %b
  ret <4 x float> %r
}

define <4 x float> @lanes_greatest_of_two(<4 x float> %a, <4 x float> %b) {
  %k = fcmp olt <4 x float> %a, %b
  %r = select <4 x i1> %k, <4 x float> %b, <4 x float> %a
  ret <4 x float> %r
}

define <4 x float> @lanes_extreme_unless_nan(<4 x float> %a, <4 x float> %b) {
  %r = call <4 x float> @llvm.minnum.v4f32(<4 x float> %a, <4 x float> %b)
  ret <4 x float> %r
}

define <4 x float> @lanes_square_root(<4 x float> %a) {
  %r = call <4 x float> @llvm.sqrt.v4f32(<4 x float> %a)
  ret <4 x float> %r
}

define <4 x float> @convert_lanes_(<4 x i32> %a) {
  %r = sitofp <4 x i32> %a to <4 x float>
  ret <4 x float> %r
}

define <16 x i8> @aarch64.lanes_sign(<16 x i8> %a) {
  %r = ashr <16 x i8> %a, <i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7, i8 7>
  ret <16 x i8> %r
}

define <4 x i32> @lanes_shift_and_add(<4 x i32> %a, <4 x i32> %b) {
  %x = lshr <4 x i32> %a, <i32 3, i32 3, i32 3, i32 3>
  %r = add <4 x i32> %x, %b
  ret <4 x i32> %r
}

define <4 x i32> @insert_undefined(<4 x i32> %a) {
  %r = insertelement <4 x i32> %a, i32 poison, i32 1
  ret <4 x i32> %r
}

define <4 x i32> @insert_own_lane(<4 x i32> %a) {
  %x = extractelement <4 x i32> %a, i32 1
  %r = insertelement <4 x i32> %a, i32 %x, i32 1
  ret <4 x i32> %r
}

define <8 x i16> @copy_lane(<8 x i16> %a, <8 x i16> %b) {
  %x = extractelement <8 x i16> %b, i32 3
  %r = insertelement <8 x i16> %a, i16 %x, i32 1
  ret <8 x i16> %r
}

define <2 x i64> @build_repeats(i64 %a) {
  %x = insertelement <2 x i64> poison, i64 %a, i32 0
  %r = insertelement <2 x i64> %x, i64 %a, i32 1
  ret <2 x i64> %r
}

define i32 @extract_inserted(<4 x i32> %a, i32 %b) {
  %x = insertelement <4 x i32> %a, i32 %b, i32 1
  %r = extractelement <4 x i32> %x, i32 1
  ret i32 %r
}

define i32 @extract_loaded(ptr %a) {
  %x = load <4 x i32>, ptr %a, align 16
  %r = extractelement <4 x i32> %x, i32 2
  ret i32 %r
}

define void @store_lane(<8 x i16> %a, ptr %b) {
  %x = extractelement <8 x i16> %a, i32 2
  store i16 %x, ptr %b, align 2
  ret void
}

define <4 x float> @permute_floats(<4 x float> %a) "target-features"="+avx" {
  %r = shufflevector <4 x float> %a, <4 x float> poison, <4 x i32> <i32 3, i32 2, i32 0, i32 1>
  ret <4 x float> %r
}

define <4 x float> @x86_64.shuffle_floats(<4 x float> %a, <4 x float> %b) {
  %r = shufflevector <4 x float> %a, <4 x float> %b, <4 x i32> <i32 3, i32 2, i32 4, i32 7>
  ret <4 x float> %r
}

define <8 x float> @widen_with_zeros(<4 x float> %a) "target-features"="+avx" {
  %r = shufflevector <4 x float> %a, <4 x float> zeroinitializer, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  ret <8 x float> %r
}

define <8 x float> @widen_with_zeros_for_free(<4 x float> %a) "target-features"="+avx" {
  %x = fadd <4 x float> %a, %a
  %r = shufflevector <4 x float> %x, <4 x float> zeroinitializer, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  ret <8 x float> %r
}

define <8 x float> @join_vectors(<4 x float> %a, <4 x float> %b) "target-features"="+avx" {
  %r = shufflevector <4 x float> %a, <4 x float> %b, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  ret <8 x float> %r
}

define <4 x float> @high_vector(<8 x float> %a) "target-features"="+avx" {
  %r = shufflevector <8 x float> %a, <8 x float> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  ret <4 x float> %r
}

define <4 x i32> @join_vectors_(<2 x i32> %a, <2 x i32> %b) {
  %r = shufflevector <2 x i32> %a, <2 x i32> %b, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  ret <4 x i32> %r
}

define <4 x i32> @widen_vector(<2 x i32> %a) {
  %r = shufflevector <2 x i32> %a, <2 x i32> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  ret <4 x i32> %r
}

define <4 x i32> @concat_of_constants() {
  %r = shufflevector <2 x i32> <i32 1, i32 2>, <2 x i32> <i32 5, i32 9>, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  ret <4 x i32> %r
}

define <2 x i32> @low_vector_(<4 x i32> %a) {
  %r = shufflevector <4 x i32> %a, <4 x i32> poison, <2 x i32> <i32 0, i32 1>
  ret <2 x i32> %r
}

define <2 x i32> @high_vector_(<4 x i32> %a) {
  %r = shufflevector <4 x i32> %a, <4 x i32> poison, <2 x i32> <i32 2, i32 3>
  ret <2 x i32> %r
}

define <2 x i32> @aarch64.half_of_concat(<2 x i32> %a, <2 x i32> %b) {
  %x = shufflevector <2 x i32> %a, <2 x i32> %b, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %r = shufflevector <4 x i32> %x, <4 x i32> poison, <2 x i32> <i32 2, i32 3>
  ret <2 x i32> %r
}

define i64 @extend_before_add(i32 %a, i64 %b) {
  %x = add nsw i32 %a, 5
  %y = sext i32 %x to i64
  %r = add i64 %y, %b
  ret i64 %r
}

define i32 @offset_into_symbol() {
  %r = load i32, ptr getelementptr (i8, ptr @g, i64 8), align 4
  ret i32 %r
}

define ptr @whole_address() {
  %r = getelementptr i8, ptr @g, i64 0
  ret ptr %r
}

define i32 @address_from_got() {
  %r = load i32, ptr @h, align 4
  ret i32 %r
}

define i128 @expand_sext_inreg(i128 %a) {
  %x = shl i128 %a, 8
  %r = ashr i128 %x, 8
  ret i128 %r
}

define <2 x i64> @expand_bitcast_source(i128 %a) {
  %r = bitcast i128 %a to <2 x i64>
  ret <2 x i64> %r
}

define i8 @expand_all_ones(i128 %a) {
  %k = icmp eq i128 %a, -1
  %r = zext i1 %k to i8
  ret i8 %r
}

define i32 @positive_result(i32 %a, i32 %b) {
  %x = add nsw i32 %a, %b
  %k = icmp sgt i32 %x, 0
  %y = zext i1 %k to i32
  %r = xor i32 %x, %y
  ret i32 %r
}

define i32 @sum_from_flags(i32 %a, i32 %b) {
  %x = add i32 %a, %b
  %y = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %a, i32 %b)
  %k = extractvalue { i32, i1 } %y, 1
  %r = select i1 %k, i32 %a, i32 %x
  ret i32 %r
}

define i32 @selects_on_both(i1 %a, i1 %b, i32 %c, i32 %d) {
  %x = select i1 %b, i32 %c, i32 %d
  %r = select i1 %a, i32 %x, i32 %d
  ret i32 %r
}

define i32 @unequal_constant_(i32 %a, i32 %b) {
  %k = icmp ne i32 %a, 7
  %r = select i1 %k, i32 %b, i32 7
  ret i32 %r
}

define double @double_from_vector_move(double %a) {
  %r = fadd double %a, 0x00FF00FF00FF00FF
  ret double %r
}

define i32 @call_register(ptr %a) {
  %x = call i32 %a()
  %r = add i32 %x, 1
  ret i32 %r
}

define i32 @call_from_memory(ptr %a) {
  %p = load ptr, ptr %a, align 8
  %x = call i32 %p()
  %r = add i32 %x, 1
  ret i32 %r
}

define i32 @tail_call_register(ptr %a) {
  %r = tail call i32 %a()
  ret i32 %r
}

define i32 @tail_call_from_memory(ptr %a) {
  %p = load ptr, ptr %a, align 8
  %r = tail call i32 %p()
  ret i32 %r
}

define void @lifetime(ptr %a) {
  %x = alloca ptr
  call void @llvm.lifetime.start.p0(ptr %x)
  store volatile ptr %a, ptr %x, align 8
  call void @llvm.lifetime.end.p0(ptr %x)
  ret void
}

define void @invert_in_place(ptr %a) {
  %x = load i32, ptr %a, align 4
  %y = xor i32 %x, -1
  store i32 %y, ptr %a, align 4
  ret void
}

define void @negate_in_place(ptr %a) {
  %x = load i32, ptr %a, align 4
  %y = sub i32 0, %x
  store i32 %y, ptr %a, align 4
  ret void
}

define void @step_in_place(ptr %a) {
  %x = load i32, ptr %a, align 4
  %y = add i32 %x, 1
  store i32 %y, ptr %a, align 4
  ret void
}

define void @add_128_in_place(ptr %a) {
  %x = load i32, ptr %a, align 4
  %y = add i32 %x, 128
  store i32 %y, ptr %a, align 4
  ret void
}

define void @modify_in_place(ptr %a, i32 %b) {
  %x = load i32, ptr %a, align 4
  %y = add i32 %x, %b
  store i32 %y, ptr %a, align 4
  ret void
}

define void @shift_in_place(ptr %a) {
  %x = load i32, ptr %a, align 4
  %y = shl i32 %x, 12
  store i32 %y, ptr %a, align 4
  ret void
}

define void @shift_in_place_by_register(ptr %a, i32 %b) {
  %x = load i32, ptr %a, align 4
  %y = shl i32 %x, %b
  store i32 %y, ptr %a, align 4
  ret void
}

define i1 @modify_with_flags(ptr %a) {
  %x = load i32, ptr %a, align 4
  %y = add i32 %x, -1
  store i32 %y, ptr %a, align 4
  %r = icmp eq i32 %y, 0
  ret i1 %r
}

define void @store_high_byte(ptr %a, i32 %b) {
  %x = lshr i32 %b, 8
  %y = trunc i32 %x to i8
  store i8 %y, ptr %a, align 1
  ret void
}

define void @store_swapped(ptr %a, i32 %b) "target-features"="+movbe" {
  %x = call i32 @llvm.bswap.i32(i32 %b)
  store i32 %x, ptr %a, align 4
  ret void
}

define i32 @load_swapped(ptr %a) "target-features"="+movbe" {
  %x = load i32, ptr %a, align 4
  %r = call i32 @llvm.bswap.i32(i32 %x)
  ret i32 %r
}

define ptr @indexed_load(ptr %a, ptr %b) {
  %p = getelementptr i8, ptr %a, i64 8
  %x = load i32, ptr %p, align 4
  %y = zext i32 %x to i64
  store i64 %y, ptr %b, align 8
  %r = getelementptr i8, ptr %p, i64 0
  ret ptr %r
}

define ptr @load_post_indexed(ptr %a, ptr %b) {
  %x = load i32, ptr %a, align 4
  store i32 %x, ptr %b, align 4
  %r = getelementptr i8, ptr %a, i64 4
  ret ptr %r
}

define ptr @indexed_store(ptr %a, i32 %b) {
  store i32 %b, ptr %a, align 4
  %r = getelementptr i8, ptr %a, i64 4
  ret ptr %r
}

define ptr @store_pre_indexed(ptr %a, i32 %b) {
  %p = getelementptr i8, ptr %a, i64 8
  store i32 %b, ptr %p, align 4
  %r = getelementptr i8, ptr %p, i64 0
  ret ptr %r
}

define void @prefetch(ptr %a) {
  call void @llvm.prefetch.p0(ptr %a, i32 0, i32 3, i32 1)
  ret void
}

define i128 @x86_64.expand_ctpop(i128 %a) {
  %r = call i128 @llvm.ctpop.i128(i128 %a)
  ret i128 %r
}

define i32 @aarch64.neither_end(i32 %a) {
  %x = icmp ne i32 %a, 0
  %y = icmp ne i32 %a, -1
  %z = and i1 %x, %y
  %r = zext i1 %z to i32
  ret i32 %r
}

define i32 @x86_64.funnel_of_same(i32 %a, i32 %b) {
  %z = and i32 %b, 0
  %x = xor i32 %a, %b
  %w = xor i32 %x, %b
  %r = call i32 @llvm.fshl.i32(i32 %a, i32 %w, i32 %b)
  ret i32 %r
}

define float @x86_64.abs_of_copied_sign(float %a, float %b) {
  %x = call float @llvm.copysign.f32(float %a, float %b)
  %r = call float @llvm.fabs.f32(float %x)
  ret float %r
}

define <4 x i32> @aarch64.lanes_select_inverted(<4 x i32> %a, <4 x i32> %b, <4 x i32> %c) {
  %k = icmp ne <4 x i32> %a, %b
  %r = select <4 x i1> %k, <4 x i32> %c, <4 x i32> %b
  ret <4 x i32> %r
}

define <8 x i16> @x86_64.insert_over_insert(<8 x i16> %a, i16 %b, i16 %c) {
  %x = insertelement <8 x i16> %a, i16 %b, i32 1
  %r = insertelement <8 x i16> %x, i16 %c, i32 1
  ret <8 x i16> %r
}

define i32 @aarch64.extract_unsigned_lane(<8 x i16> %a) {
  %x = extractelement <8 x i16> %a, i32 2
  %r = zext i16 %x to i32
  ret i32 %r
}

define i32 @x86_64.jump_by_table(i32 %a) {
entry:
  switch i32 %a, label %d [
    i32 0, label %p
    i32 1, label %q
    i32 2, label %s
    i32 3, label %t
    i32 4, label %p
    i32 5, label %q
    i32 6, label %s
    i32 7, label %t
    i32 8, label %u
    i32 9, label %v
    i32 10, label %w
    i32 11, label %u
  ]
p:
  ret i32 3
q:
  ret i32 9
s:
  ret i32 4
t:
  ret i32 1
u:
  ret i32 12
v:
  ret i32 13
w:
  ret i32 14
d:
  %r = add i32 %a, 1
  ret i32 %r
}

define float @aarch64.fused_second_negated(float %a, float %b, float %c) {
  %x = fneg float %b
  %r = call float @llvm.fmuladd.f32(float %a, float %x, float %c)
  ret float %r
}

define i32 @remainder_by_two(i32 %a) {
  %r = srem i32 %a, 2
  ret i32 %r
}

define i32 @convert_rounded(float %a) {
  %x = call float @llvm.floor.f32(float %a)
  %r = fptosi float %x to i32
  ret i32 %r
}

define i32 @branch_if_equal(float %a, float %b, ptr %port) {
entry:
  %r = fcmp oeq float %a, %b
  br i1 %r, label %done, label %yes
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @branch_on_flags(i8 %a, ptr %port) {
entry:
  %x = urem i8 %a, 7
  %r = icmp eq i8 %x, 0
  br i1 %r, label %done, label %yes
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @branch_on_zero(i32 %a, i32 %b, ptr %port) {
entry:
  %x = icmp eq i32 %a, 0
  %y = icmp eq i32 %b, 0
  %r = and i1 %x, %y
  br i1 %r, label %yes, label %done
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @branch_on_sign(i32 %a, ptr %port) {
entry:
  %r = icmp slt i32 %a, 0
  br i1 %r, label %done, label %yes
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @branch_on_narrow_sign(i8 %a, ptr %port) {
entry:
  %r = icmp slt i8 %a, 0
  br i1 %r, label %yes, label %done
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @branch_comparison(i32 %a, ptr %port) {
entry:
  %r = icmp ule i32 %a, 0
  br i1 %r, label %done, label %yes
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @branch_on_extended_sign(i32 %a, ptr %port) {
entry:
  %x = sext i32 %a to i64
  %r = icmp slt i64 %x, 0
  br i1 %r, label %yes, label %done
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @branch_on_one_bit(i64 %a, ptr %port) {
entry:
  %x = and i64 %a, 8
  %r = icmp eq i64 %x, 0
  br i1 %r, label %done, label %yes
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @aarch64.bit_before_resize(i64 %a, ptr %port) {
entry:
  %y = lshr i64 %a, 3
  %r = trunc i64 %y to i1
  br i1 %r, label %yes, label %done
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @aarch64.branch_on_value(i32 %a, ptr %port) {
entry:
  %y = lshr i32 %a, 3
  %r = trunc i32 %y to i1
  br i1 %r, label %done, label %yes
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @branch_on_low_bit(i32 %a, ptr %port) {
entry:
  %x = and i32 %a, 8
  %y = lshr i32 %x, 3
  %r = trunc i32 %y to i1
  br i1 %r, label %done, label %yes
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @bit_before_shl(i32 %a, ptr %port) {
entry:
  %y = shl i32 %a, 3
  %r = icmp slt i32 %y, 0
  br i1 %r, label %yes, label %done
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @bit_before_xor(i32 %a, ptr %port) {
entry:
  %y = xor i32 %a, -9
  %r = icmp slt i32 %y, 0
  br i1 %r, label %yes, label %done
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @bit_before_mask(i32 %a, ptr %port) {
entry:
  %y = and i32 %a, -9
  %z = shl i32 %y, 3
  %r = icmp slt i32 %z, 0
  br i1 %r, label %yes, label %done
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @count_32_bits(i32 %a) {
  %r = call i32 @llvm.ctpop.i32(i32 %a)
  ret i32 %r
}

define i64 @count_64_bits(i64 %a) {
  %r = call i64 @llvm.ctpop.i64(i64 %a)
  ret i64 %r
}

define <2 x i64> @lanes_one_by_one(<2 x i64> %a, <2 x i64> %b) {
  %r = mul <2 x i64> %a, %b
  ret <2 x i64> %r
}

define i32 @static.offset_into_symbol() {
  %r = load i32, ptr getelementptr (i8, ptr @g, i64 8), align 4
  ret i32 %r
}

define ptr @static.absolute_address() {
  %r = getelementptr i8, ptr @g, i64 0
  ret ptr %r
}

define void @static.store_absolute_address(ptr %a) {
  store ptr @g, ptr %a, align 8
  ret void
}

define i32 @x86_64.static.jump_from_memory(i32 %a) {
entry:
  switch i32 %a, label %d [
    i32 0, label %p
    i32 1, label %q
    i32 2, label %s
    i32 3, label %t
    i32 4, label %p
    i32 5, label %q
    i32 6, label %s
    i32 7, label %t
    i32 8, label %u
    i32 9, label %v
    i32 10, label %w
    i32 11, label %u
  ]
p:
  ret i32 3
q:
  ret i32 9
s:
  ret i32 4
t:
  ret i32 1
u:
  ret i32 12
v:
  ret i32 13
w:
  ret i32 14
d:
  %r = add i32 %a, 1
  ret i32 %r
}

define i32 @jump_by_table(i32 %a, ptr %b) {
entry:
  switch i32 %a, label %d [
    i32 0, label %p
    i32 1, label %q
    i32 2, label %s
    i32 3, label %t
    i32 4, label %p
    i32 5, label %q
    i32 6, label %s
    i32 7, label %t
    i32 8, label %p
    i32 9, label %q
    i32 10, label %s
    i32 11, label %t
  ]
p:
  store i8 1, ptr %b, align 1
  br label %d
q:
  store i16 2, ptr %b, align 2
  br label %d
s:
  store i32 3, ptr %b, align 4
  br label %d
t:
  store i64 4, ptr %b, align 8
  br label %d
d:
  %r = add i32 %a, 1
  ret i32 %r
}

define i32 @branch_on_opposite(i32 %a, i32 %b, ptr %port) {
entry:
  %x = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %a, i32 %b)
  %r = extractvalue { i32, i1 } %x, 1
  br i1 %r, label %yes, label %done
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @branch_on_value_(i8 %a, i8 %b, ptr %port) {
entry:
  %x = add i8 %a, %b
  %r = trunc i8 %x to i1
  br i1 %r, label %done, label %yes
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @branch_if_unequal(float %a, float %b, ptr %port) {
entry:
  %r = fcmp oeq float %a, %b
  br i1 %r, label %yes, label %done
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @branch_on_same(i1 %a, ptr %port) {
entry:
  %r = xor i1 %a, true
  br i1 %r, label %yes, label %done
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @branch_on_frozen_operand(i32 %a, i32 %b, ptr %port) {
entry:
  %k = icmp slt i32 %a, %b
  %y = zext i1 %k to i8
  %z = freeze i8 %y
  %r = icmp eq i8 %z, 0
  br i1 %r, label %done, label %yes
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define void @stack_address_() {
  %x = alloca i32
  %y = alloca ptr
  store volatile ptr %x, ptr %y, align 8
  ret void
}

define i32 @branch_on_constant(i32 %a, i32 %b, ptr %port) {
entry:
  %x = sub i32 %a, %a
  %r = icmp eq i32 %x, 0
  br i1 %r, label %done, label %yes
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @branch_on_frozen(i32 %a, i32 %b, ptr %port) {
entry:
  %x = icmp ult i32 %a, %b
  %r = freeze i1 %x
  br i1 %r, label %done, label %yes
yes:
  store volatile i8 0, ptr %port, align 1
  br label %done
done:
  %way = phi i32 [ 1, %entry ], [ 2, %yes ]
  ret i32 %way
}

define i32 @clear_lowest_bit(i32 %a) "target-features"="+bmi,+bmi2" {
  %x = add i32 %a, -1
  %r = and i32 %x, %a
  ret i32 %r
}

define i64 @keep_lowest_bit(i64 %a) "target-features"="+bmi,+bmi2" {
  %x = sub i64 0, %a
  %r = and i64 %x, %a
  ret i64 %r
}

define i32 @mask_to_lowest_bit(i32 %a) "target-features"="+bmi,+bmi2" {
  %x = add i32 %a, -1
  %r = xor i32 %x, %a
  ret i32 %r
}

define i32 @and_not(i32 %a, i32 %b) "target-features"="+bmi,+bmi2" {
  %x = xor i32 %a, -1
  %r = and i32 %x, %b
  ret i32 %r
}

define i32 @and_not_memory(i32 %a, ptr %b) "target-features"="+bmi,+bmi2" {
  %x = xor i32 %a, -1
  %y = load i32, ptr %b, align 4
  %r = and i32 %x, %y
  ret i32 %r
}

define i32 @shift_by_any(i32 %a, i32 %b) "target-features"="+bmi,+bmi2" {
  %r = shl i32 %a, %b
  ret i32 %r
}

define i64 @shift_by_masked(i64 %a, i64 %b) "target-features"="+bmi,+bmi2" {
  %x = and i64 %b, 63
  %r = ashr i64 %a, %x
  ret i64 %r
}

define i32 @rotate_into_other(i32 %a) "target-features"="+bmi,+bmi2" {
  %r = call i32 @llvm.fshl.i32(i32 %a, i32 %a, i32 5)
  ret i32 %r
}

define i32 @constant_by_push() minsize optsize {
  %r = add i32 5, 1
  ret i32 %r
}

define <4 x i32> @lanes_repeated(<4 x i32> %a, <4 x i32> %b) {
  %x = or <4 x i32> %a, %b
  %r = or <4 x i32> %x, %a
  ret <4 x i32> %r
}

define <4 x i32> @lanes_decrement(<4 x i32> %a) {
  %r = sub <4 x i32> %a, <i32 1, i32 1, i32 1, i32 1>
  ret <4 x i32> %r
}

define <8 x i16> @lanes_mul_by_neighbour(<8 x i16> %a) {
  %r = mul <8 x i16> %a, <i16 7, i16 7, i16 7, i16 7, i16 7, i16 7, i16 7, i16 7>
  ret <8 x i16> %r
}

define <8 x i16> @insert_from_memory(<8 x i16> %a, ptr %b) {
  %x = load i16, ptr %b, align 2
  %r = insertelement <8 x i16> %a, i16 %x, i32 5
  ret <8 x i16> %r
}

define i16 @swap_in_halves(i16 %a) {
  %r = call i16 @llvm.bswap.i16(i16 %a)
  ret i16 %r
}

define i128 @add_carry(i128 %a) {
  %r = add i128 %a, 77
  ret i128 %r
}

define i32 @spread_overflow(i32 %a, i32 %b) {
  %x = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %a, i32 %b)
  %k = extractvalue { i32, i1 } %x, 1
  %r = sext i1 %k to i32
  ret i32 %r
}

define float @from_fixed_point(i32 %a) {
  %x = sitofp i32 %a to float
  %r = fmul float %x, 0x3FD0000000000000
  ret float %r
}

define i32 @greatest_with_zero_by_mask(i32 %a) {
  %r = call i32 @llvm.smax.i32(i32 %a, i32 0)
  ret i32 %r
}

define i32 @aarch64.least_with_zero_by_mask(i32 %a) {
  %r = call i32 @llvm.smin.i32(i32 %a, i32 0)
  ret i32 %r
}

define i1 @checked_one(i32 %a) {
  %x = call { i32, i1 } @llvm.smul.with.overflow.i32(i32 %a, i32 1)
  %r = extractvalue { i32, i1 } %x, 1
  ret i1 %r
}

define i8 @exact_udiv_(i8 %a) {
  %r = udiv exact i8 %a, 6
  ret i8 %r
}

define i8 @sum_fits(i8 %a, i8 %b) {
  %x = and i8 %a, 7
  %y = and i8 %b, 7
  %r = call i8 @llvm.uadd.sat.i8(i8 %x, i8 %y)
  ret i8 %r
}

define <4 x i32> @lanes_abs_by_sign(<4 x i32> %a) {
  %r = call <4 x i32> @llvm.abs.v4i32(<4 x i32> %a, i1 true)
  ret <4 x i32> %r
}

define i16 @funnel_words(i16 %a, i16 %b, i16 %c) {
  %r = call i16 @llvm.fshl.i16(i16 %a, i16 %b, i16 %c)
  ret i16 %r
}

define <8 x i32> @x86_64.lanes_in_halves(<8 x i32> %b) "target-features"="+avx2" {
  %r = shufflevector <8 x i32> %b, <8 x i32> zeroinitializer, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 8, i32 9, i32 10, i32 11>
  ret <8 x i32> %r
}

define <8 x i32> @x86_64.word_over_wide_zeros(i32 %b) "target-features"="+avx2" {
  %r = insertelement <8 x i32> zeroinitializer, i32 %b, i32 0
  ret <8 x i32> %r
}

define <4 x i64> @x86_64.load_over_wide_zeros(ptr %p) "target-features"="+avx2" {
  %b = load i64, ptr %p
  %r = insertelement <4 x i64> zeroinitializer, i64 %b, i32 0
  ret <4 x i64> %r
}

define <8 x float> @x86_64.float_over_wide_zeros(float %b) "target-features"="+avx" {
  %r = insertelement <8 x float> zeroinitializer, float %b, i32 0
  ret <8 x float> %r
}

define <8 x i32> @x86_64.vector_into_zeros(<4 x i32> %b) "target-features"="+avx2" {
  %r = call <8 x i32> @llvm.vector.insert.v8i32.v4i32(<8 x i32> zeroinitializer, <4 x i32> %b, i64 0)
  ret <8 x i32> %r
}

define <2 x i64> @x86_64.insert_low_word(<2 x i64> %a, i32 %b) {
  %z = zext i32 %b to i64
  %r = insertelement <2 x i64> %a, i64 %z, i32 0
  ret <2 x i64> %r
}

define i128 @expand_decrement_unless_zero(i128 %v) {
  %r = call i128 @llvm.usub.sat.i128(i128 %v, i128 1)
  ret i128 %r
}

define i64 @aarch64.count_in_low_half(i32 %x) {
  %v = zext i32 %x to i64
  %r = call i64 @llvm.ctpop.i64(i64 %v)
  ret i64 %r
}

define i32 @count_of_load(ptr %p) {
  %v = load i32, ptr %p
  %r = call i32 @llvm.ctpop.i32(i32 %v)
  ret i32 %r
}

define i32 @aarch64.parity_under_mask(i32 %v) {
  %r = call i32 @llvm.ctpop.i32(i32 %v)
  %s = and i32 %r, 1
  ret i32 %s
}

define i1 @aarch64.masked_equal_by_shift(i32 %a) {
  %m = and i32 %a, 32767
  %c = icmp ne i32 %m, 4097
  ret i1 %c
}

define i1 @aarch64.equal_in_pairs(i128 %a, i128 %b) {
  %c = icmp eq i128 %a, %b
  ret i1 %c
}

define i1 @sext_of_filled_trunc(i16 signext %a) {
  %w = sext i16 %a to i32
  %c = icmp eq i32 %w, 0
  ret i1 %c
}

define void @three_pieces(i52 %a, ptr %p) {
  store i52 %a, ptr %p
  ret void
}

define i64 @x86_64.bytes_through_stack(<16 x i8> %b) {
  %i = extractelement <16 x i8> %b, i32 0
  %j = extractelement <16 x i8> %b, i32 7
  %r = zext i8 %i to i64
  %s = zext i8 %j to i64
  %t = add i64 %r, %s
  ret i64 %t
}

define <4 x i16> @short_vector_on_stack(<4 x i16> %a, i32 %i, i16 %x) {
  %k = and i32 %i, 3
  %r = insertelement <4 x i16> %a, i16 %x, i32 %k
  ret <4 x i16> %r
}

define i64 @rotate_left_wide(i64 %a, i64 %b) {
  %r = call i64 @llvm.fshl.i64(i64 %a, i64 %a, i64 %b)
  ret i64 %r
}

define i64 @float_condition_masked(double %a, double %b) {
  %c = fcmp une double %a, %b
  %s = sext i1 %c to i64
  %t = and i64 %s, 15
  ret i64 %t
}

define <4 x double> @x86_64.load_over_zeros(ptr %p) "target-features"="+avx" {
  %b = load double, ptr %p
  %r = insertelement <4 x double> zeroinitializer, double %b, i32 0
  ret <4 x double> %r
}

define <2 x double> @x86_64.double_over_zeros(double %b) {
  %r = insertelement <2 x double> zeroinitializer, double %b, i32 0
  ret <2 x double> %r
}

define i32 @select_cc_same(i32 %x, i32 %y) {
  %c = icmp slt i32 %x, %y
  %p = add i32 %x, %y
  %q = sub i32 %p, %y
  %r = select i1 %c, i32 %x, i32 %q
  ret i32 %r
}

define i128 @x86_64.signed_wide_overflow(i128 %a) {
  %r = call { i128, i1 } @llvm.smul.with.overflow.i128(i128 %a, i128 -170141183460469231731687303715884105728)
  %v = extractvalue { i128, i1 } %r, 0
  %o = extractvalue { i128, i1 } %r, 1
  %s = select i1 %o, i128 %a, i128 %v
  ret i128 %s
}

define i128 @aarch64.add_carry(i128 %a, i64 %b) {
  %z = zext i64 %b to i128
  %r = add i128 %a, %z
  ret i128 %r
}

define i8 @widen_order_by_sign(i8 signext %a) {
  %r = call i8 @llvm.umin.i8(i8 %a, i8 15)
  ret i8 %r
}
