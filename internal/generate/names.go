package generate

import "strconv"

// The two lists have lengths with no common factor, so that counting through both gives every pair once.
var (
	givenNames = [...]string{
		"Ada", "Amir", "Ana", "Bea", "Bo", "Cai", "Cleo", "Cy", "Dara", "Dee", "Eli", "Emi", "Fay", "Finn",
		"Gia", "Gus", "Hal", "Hana", "Ida", "Ivo", "Jae", "Juno", "Kai", "Kira", "Lena", "Luis", "Mei", "Milo",
		"Nia", "Noor", "Omar", "Pia", "Quin", "Ravi", "Rosa", "Sam", "Tess", "Uma", "Vik", "Wren", "Zoë",
	}
	familyNames = [...]string{
		"Abara", "Berg", "Chen", "Costa", "Diallo", "Dunn", "Ekholm", "Farah", "Ferro", "Gill", "Haas", "Hale",
		"Ito", "Jara", "Kaya", "Kovac", "Lind", "Mbeki", "Moss", "Ng", "Novak", "Okafor", "Park", "Quist", "Reyes",
		"Roy", "Ruiz", "Sato", "Silva", "Tran", "Ueda", "Vance", "Voss", "Weiss", "Xu", "Yoon", "Zeller",
	}
	merchants = [...]string{"Corner-Cafe", "Taco-Cart", "City-Bikes", "Night-Market", "Laundry-Loft", "Book-Nook"}
)

// person returns a name that no other id has.
func person(id int) string {
	name := givenNames[id%len(givenNames)] + "-" + familyNames[id%len(familyNames)]
	if round := id / (len(givenNames) * len(familyNames)); round > 0 {
		name += "-" + strconv.Itoa(round+1)
	}
	return name
}
