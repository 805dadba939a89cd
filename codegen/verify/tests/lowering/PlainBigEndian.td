include "Plain.td"

def PlainArchitecture : Architecture<["plain"]>, BigEndian;
def : Platform<[PlainArchitecture], ["be"]>;
