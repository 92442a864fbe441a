// Package network tests joining, leaving, delivery, rate limits and the query protocol.
package network
