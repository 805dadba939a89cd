include "tdgen/Target.td"
def : Target<"t">;
def Quote : Feature<"a\"];\\">;
def Tag : Feature<"<b>&", "", [Quote]>;

// $ graph {}
// ~ "<b>&amp;" -> "a\"];\\";
// $ graph {} --format mermaid
// > flowchart LR
// > f0["#60;b#62;#38;"]
// > f1["a#34;#93;#59;#92;"]
// > f0 --> f1
