class Lane<int width> { string Suffix = !switch(width, 8: "b", 16: "h", "w"); }
def Half : Lane<16>;
def Word : Lane<32>;
class Rank<Lane lane, string name> {
  int ByRecord = !switch(lane, Half: 1, Word: 2, 0);
  list<int> ByString = !switch(name, "one": [1], []);
}
def Ranked : Rank<Word, "two">;

class Sorted<list<string> names> {
  list<string> BySize = !sort(name, names, !size(name));
  list<string> ByName = !sort(name, names, name);
}
def Names : Sorted<["ccc", "b", "a"]>;
def Lanes { list<Lane> All = !sort(lane, [Word, Half], lane.Suffix); }
#ifdef WRONG
defvar no_default = !switch(1, 1: 2);
defvar by_record = !sort(lane, [Word, Half], lane);
#endif

// $ records {}
// = Half.Suffix "h"
// = Word.Suffix "w"
// = Ranked.ByRecord 2
// = Ranked.ByString []
// = Names.BySize ["b", "a", "ccc"]
// = Names.ByName ["a", "b", "ccc"]
// = Lanes.All.0.def "Half"
// $ records {} -D WRONG
// exit 1
// ~ `!switch` is written
// ~ a number or a string
