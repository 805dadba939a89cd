// What the manual calls Wren.td.
include "../Wren.td"
