package theory

import "math"

// constant corrects the forecast's picture for something that it leaves out.
// For a cluster of K among r, its value is usual · exp(tiny · 2/K + few · 2/r).
// TestFitForecast fits them all to simulated graphs, and prints them.
type constant struct{ usual, tiny, few float64 }

// The constants of stay.go.
var (
	// acrossShare is the share of the pull from other clusters that a node must beat; ½ in the plain argument.
	acrossShare = constant{0.189, 0.23, 1.19}
	// crowding is how much each further cluster stiffens a node that is pulled.
	crowding = constant{0.0928, 0.16, 0.89}
	// pullFloor is the most that one negative weight adds to the pull, as a share of a node's weight at home.
	pullFloor = constant{0.635, 0.98, -0.99}
	// pullSpread scales the variance of the pull that comes of a node's own pairs across.
	pullSpread = constant{28.4, 3.44, -0.86}
	// pullNoise is the spread of the pull that comes of everything else, relative to its mean.
	pullNoise = constant{0.469, 3.19, 1.02}
	// stiffness is the least stiffness of a node that has started to turn, as a share of the pull.
	stiffness = constant{0.245, 1.79, 1.35}
	// giving scales the give of every node.
	giving = constant{0.513, 0.37, 0.14}
	// insideShare is the share of the pull from its own cluster that a node must beat; ½ in the plain argument.
	insideShare = constant{1.52, -1.05, -0.27}
	// centring is the share of the mean weight that moves a whole cluster, and so pulls no node away.
	centring = constant{0.152, 0.14, 1.12}
	// repulsion is how much sooner a pair of negative weight parts, since both its nodes move.
	repulsion = constant{0.0923, 0.07, -0.03}
	// steadiness is how far a weak node's neighbours give like a median node, and not like a mean one.
	steadiness = constant{0.283, 0.88, 0.15}
	// companions scales the number of nodes that leave together.
	companions = constant{2.59, 0.31, -0.75}
	// bridgeLoad scales the load on the one link that holds a few nodes to their cluster.
	bridgeLoad = constant{0.608, -1.48, 0.41}
	// bridgeCount scales the number of such links.
	bridgeCount = constant{16.6, -0.35, -1.71}
)

// The constants of apart.go.
var (
	// evasion is the most that one negative weight stops a lean, as a share of the weight at home.
	evasion = constant{1.15, 0.41, -0.14}
	// leanerShare is how far that is the home of the node that leans, and not of the one that steps aside.
	leanerShare = constant{3.55, -0.48, -1.71}
	// angle scales the 30° to which two leans must add up.
	angle = constant{1.17, 0.13, -0.24}
	// leaners scales the number of nodes that may lean.
	leaners = constant{2.34, -1.51, -1.04}
	// wholeLean is the share that counts of the lean that two whole clusters take towards each other.
	wholeLean = constant{0.238, 0.51, 1.12}
	// totalShare is how far a node's weight to another cluster follows the total between the two.
	totalShare = constant{0.44, 0.85, 0.38}
	// sharedLeans is how far the two clusters' largest leans come of the same pairs.
	sharedLeans = constant{0.267, 1.44, -1.78}
)

// at returns a constant's value for the class.
func (c *class) at(k constant) float64 {
	return k.usual * math.Exp(k.tiny*2/float64(max(c.size, 2))+k.few*2/float64(c.among))
}
