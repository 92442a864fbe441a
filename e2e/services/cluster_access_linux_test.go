package services

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/dev/testfile"
)

// natsCertificate signs its own certificate for ip, and returns that file and the setting that serves it.
func natsCertificate(t *testing.T, ip string) (file, setting string) {
	public, private, err := ed25519.GenerateKey(nil)
	harness.Must(t, err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.ParseIP(ip)}}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	harness.Must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	harness.Must(t, err)
	dir := testfile.Folder(t, map[string]string{
		"cert.pem": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})),
		"key.pem":  string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})),
	})
	file = filepath.Join(dir, "cert.pem")
	return file, fmt.Sprintf("tls { cert_file: %q, key_file: %q }\n", file, filepath.Join(dir, "key.pem"))
}

// Linux only, since other systems do not take their trusted certificates from SSL_CERT_FILE.
func TestClusterTokensAndTLS(t *testing.T) {
	const (
		token   = "authorization { token: hunter2 }\n"
		through = "the message came back"
		script  = `Cluster.subscribe("test", (text) => console.log(text));
			setInterval(() => Cluster.publish("test", "` + through + `").catch(() => {}), 20);`
	)
	ours, serveOurs := natsCertificate(t, "127.0.0.1")
	others, serveOthers := natsCertificate(t, "127.0.0.2")
	for _, c := range []struct{ name, broker, url, trusted, want string }{
		{"a token", token, "nats://hunter2@", "", through},
		{"a wrong token", token, "nats://hunter2x@", "", "Authorization Violation"},
		{"an escaped password", natsUser(`"hunter2/@,#"`, ""), "nats://knight:hunter2%2F%40%2C%23@", "", through},
		{"too few subscriptions", token + "max_subscriptions: 1\n", "nats://hunter2@", "", "max_subscriptions must allow 2"},
		{"TLS", token + serveOurs, "tls://hunter2@", ours, through},
		{"an untrusted certificate", token + serveOurs, "tls://hunter2@", others, "unknown authority"},
		{"another host's certificate", token + serveOthers, "tls://hunter2@", others, "not 127.0.0.1"},
		{"a broker without TLS", token, "tls://hunter2@", ours, "secure connection not available"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Setenv("SSL_CERT_FILE", c.trusted)
			broker := startNATS(t, c.broker)
			server := knightd.Serve(t, testfile.Folder(t, map[string]string{
				"main.js":     script,
				"config.toml": fmt.Sprintf("server.gamemode = 'main.js'\ncluster.url = '%s127.0.0.1:%s'\n", c.url, broker.port),
			}))
			if got := server.Await(through + `|NATS is away;.*\n`); !strings.Contains(got, c.want) {
				t.Errorf("want %q, got %s", c.want, got)
			}
			if log := server.Printed(); strings.Contains(log, "hunter2") {
				t.Errorf("the secret is in the log:\n%s", log)
			}
		})
	}
}
