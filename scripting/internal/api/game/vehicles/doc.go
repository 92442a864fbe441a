// Package vehicles declares the script functions for vehicles.
package vehicles
