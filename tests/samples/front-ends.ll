; One of each construct that clang, rustc or Numba writes. The values have names, so that reprints can be compared.
%pair = type { i32, ptr }
%empty = type {}
%0 = type <{ i8, i64 }>

@text = private unnamed_addr constant [6 x i8] c"a\22;\\\0A\00", align 1
@packed = internal constant <{ ptr, [2 x i8] }> <{ ptr @text, [2 x i8] c"\01\02" }>, align 8
@offsets = internal constant [1 x i32] [i32 trunc (i64 sub (i64 ptrtoint (ptr @text to i64), i64 ptrtoint (ptr @offsets to i64)) to i32)]
@vtable = linkonce_odr constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr null, ptr @callee] }
@counter = thread_local(initialexec) global i64 0, section ".tdata.own", align 8
@big = global [100000 x i32] zeroinitializer
@outside = external hidden global %pair
@maybe = extern_weak global i8
@labels = internal constant [2 x ptr] [ptr blockaddress(@computed_goto, %one), ptr blockaddress(@computed_goto, %two)]

declare i32 @personality(...)
declare noundef i32 @printf(ptr noundef readonly, ...) nounwind
declare extern_weak void @"with space, !and @more"(ptr byval(%pair) align 8, i8 signext)

define internal fastcc { i64, i1 } @callee(ptr %out, i1 zeroext %flag) noinline {
  ret { i64, i1 } { i64 -1, i1 true }
}

define i32 @exceptions(ptr %p) "probe-stack"="inline-asm" personality ptr @personality {
start:
  %r = invoke noundef i32 (ptr, ...) @printf(ptr nonnull dereferenceable(1) @text, double 1.5, i64 3) cold
          to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr null
  resume { ptr, i32 } %caught
done:
  ret i32 %r
}

define i64 @intrinsics(i64 %a, ptr %p, <vscale x 4 x i32> %v, half %h) {
  %zeros = tail call range(i64 0, 65) i64 @llvm.cttz.i64(i64 range(i64 1, 0) %a, i1 true)
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 16), "nonnull"(ptr %p) ]
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %p, ptr align 8 getelementptr inbounds (i8, ptr @packed, i64 8), i64 2, i1 false)
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  %own = call ptr @llvm.threadlocal.address.p0(ptr @counter)
  %wide = call <vscale x 4 x i32> @llvm.ctpop.nxv4i32(<vscale x 4 x i32> %v)
  %less = icmp ult <vscale x 4 x i32> %wide, splat (i32 3)
  %size = call nnan half @llvm.fabs.f16(half %h)
  %sum = fadd fast half %size, 0xH3C00
  ret i64 %zeros
}

define void @memory(ptr %p, i64 %n) {
  %fixed = alloca %0, align 64
  %dynamic = alloca %empty, i64 %n, align 1
  %old = atomicrmw volatile umax ptr %p, i64 %n syncscope("singlethread") monotonic, align 8
  %both = cmpxchg weak ptr %p, i64 %old, i64 1 acq_rel acquire, align 8
  fence seq_cst
  %seen = load atomic volatile i32, ptr @outside acquire, align 4, !noalias !2
  store atomic i32 %seen, ptr @big release, align 4
  store ptr getelementptr inbounds inrange(-16, 8) ({ [3 x ptr] }, ptr @vtable, i32 0, i32 0, i32 2), ptr %p, align 8
  store <2 x ptr> <ptr @offsets, ptr inttoptr (i64 8 to ptr)>, ptr %p, align 8
  store <2 x float> <float 0x7FF4000000000000, float -0.0>, ptr @maybe, align 1
  %next = va_arg ptr %p, double
  %same = call i64 asm sideeffect "", "=r,0,~{memory}"(i64 %n) nounwind
  notail call void @"with space, !and @more"(ptr byval(%pair) align 8 @outside, i8 signext -1)
  ret void
}

define tailcc i8 @computed_goto(i64 %i, ptr %next) {
entry:
  %slot = getelementptr [2 x ptr], ptr @labels, i64 0, i64 %i
  %where = load ptr, ptr %slot, align 8
  indirectbr ptr %where, [label %one, label %two]
one:
  ret i8 1
two:
  %r = musttail call tailcc i8 %next(i64 %i, ptr @computed_goto)
  ret i8 %r
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
