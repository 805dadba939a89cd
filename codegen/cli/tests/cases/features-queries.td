include "Toy.td"
def Fuse : Feature<"fuse", "Pairs issue as one">;
def : Cpu<"tuned", [Simd], [Fuse]>;
def : ProcessorAlias<"latest", "tuned">;

// $ resolve {} --cpu latest --features -simd --features +half
// > fp,fuse,half
// $ resolve {} --cpu micro --tune-cpu tuned
// > fuse,tiny
// $ resolve {} --cpu bgi --features=+fp
// > fp
// ~ did you mean `big`?
// $ resolve {} --cpu bgi --policy strict
// ~ unknown CPU `bgi`
// exit 1
// $ resolve {} --features=+min,-fp
// ~ `+min` is undone
// $ resolve {} --cpu micro --features=+min
// > fp,min,simd,tiny
// exit 1
// $ resolve {} --cpu base --full
// > +fp,+simd,-fuse,-half,-min,-tiny
// $ resolve {} --cpu base --features=+fp,+min,+simd --shortest
// > +min
// $ resolve {} --cpu base --shortest=micro
// > +simd,-tiny
// $ resolve {} --cpu big --features=-half,+fuse --best-cpu
// > tuned
// $ resolve {} --cpu base --features=+half --json
// = features ["fp", "half", "simd"]
// = shortest "+half"
// = best_cpu "base"
// $ resolve {} --cpu native
// ~ not such a machine
// $ resolve {} --features=+help
// ~ Pairs issue as one
// $ resolve {} --cpu help
// ~ another name for tuned
// $ resolve {} --policy first-wins
// exit 2
// $ list {} features --json
// = 2 {"name": "half", "description": "Half-precision arithmetic", "implies": ["fp"]}
// $ explain {} fuse --cpu tuned
// > fuse is on: the tuning of tuned has fuse
// $ explain {} tiny
// > tiny is off: nothing turns it on
// $ explain {} fp --features=+min --json
// = cause.flag "+min"
// = chain ["min", "simd", "fp"]
// $ explain {} hlaf
// ~ did you mean `half`?
// exit 1
// $ diff {} micro tuned
// > +fp
// > +fuse
// > +simd
// > -tiny
// $ diff {} base big --json
// = added ["half", "min"]
// $ diff {}
// exit 2
// $ graph {} simd --json
// = implications [["min", "simd"], ["simd", "fp"]]
