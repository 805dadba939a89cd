// The classes that hold one register.

def : Members<RAX, [Reg_al, Reg_ax, Reg_eax, Reg_rax]>;
def : Members<RCX, [Reg_cl, Reg_cx, Reg_ecx, Reg_rcx]>;
def : Members<RDX, [Reg_dl, Reg_dx, Reg_edx, Reg_rdx]>;
def : Members<XMM0, [Reg_xmm0]>;
