// The arguments of a dag are instantiated before its operator, as in LLVM.
class Step<string name> { string Name = name; }
class Both<string outer, string inner> { dag Steps = (Step<outer> (Step<inner> 1)); }
def Nested : Both<"outer", "inner">;

// $ records {}
// = anonymous_0.Name "inner"
// = anonymous_1.Name "outer"
