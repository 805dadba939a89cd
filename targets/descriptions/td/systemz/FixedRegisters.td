// The classes that hold one register.

def : Members<R0, [Reg_r0]>;
def : Members<R1, [Reg_r1]>;
