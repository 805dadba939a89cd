// What the manual calls WrenBytes.td.
include "../WrenBytes.td"
