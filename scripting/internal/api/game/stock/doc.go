// Package stock declares the script functions that intercept and send SA-MP's own messages.
package stock
