BEGIN TRANSACTION;
CREATE TABLE api_keys (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	name VARCHAR, 
	scopes JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	revoked_at DOUBLE, 
	PRIMARY KEY (id), 
	UNIQUE (digest)
);
INSERT INTO "api_keys" VALUES('d8e793c0682b','acme','6465344639758a2d53699dd179694619a6f86cfacbb43c7b160a2502c3d8c6b5',NULL,'["*"]',1.79818316572620272636e+09,NULL);
CREATE TABLE artifacts (
	id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	gate_id VARCHAR, 
	name VARCHAR NOT NULL, 
	type VARCHAR NOT NULL, 
	size INTEGER NOT NULL, 
	content BLOB NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "artifacts" VALUES('7e5144ef-aacc-433b-8577-d2b3293473f8','c9fc8d99-ce1b-48c9-879a-5cf139f3debb','acme','old',NULL,'file.txt','text/plain',4,X'46494C45',1.79818317483856558803e+09);
INSERT INTO "artifacts" VALUES('b288e5fa-4aed-43ce-80d3-a7ec9166e64e','2512147f-cfdf-4dfb-89f5-82eb1c8d3950','acme','2512147f-cfdf-4dfb-89f5-82eb1c8d3950',NULL,'file.txt','text/plain',4,X'46494C45',1.79818317532152175904e+09);
INSERT INTO "artifacts" VALUES('c901a553-16b6-4323-b6ea-a0eddbf2f588','155b47b9-9d24-4e72-a207-211015ed572f','acme','155b47b9-9d24-4e72-a207-211015ed572f',NULL,'file.txt','text/plain',4,X'46494C45',1.79818317553894352909e+09);
INSERT INTO "artifacts" VALUES('fbdd81ea-15c1-4ee5-8e58-a5f59bc8b459','3f4c42ea-3bc9-4dc5-a434-b7de32adc065','acme','3f4c42ea-3bc9-4dc5-a434-b7de32adc065',NULL,'file.txt','text/plain',4,X'46494C45',1.79818317595510053638e+09);
INSERT INTO "artifacts" VALUES('4163de90-7f8d-4784-bbff-15025058d65f','0199b5fe-661d-4f89-bd21-375398317828','acme','0199b5fe-661d-4f89-bd21-375398317828',NULL,'file.txt','text/plain',4,X'46494C45',1.79818317627787661559e+09);
INSERT INTO "artifacts" VALUES('cf96e4ec-1f42-404e-8c4f-8614ece4e735','403af6be-4bd9-4ebd-babe-145e0a806009','acme','c51f768f-15b8-482b-ac92-7ad0711e430b',NULL,'file.txt','text/plain',4,X'46494C45',1.79818317692942428588e+09);
INSERT INTO "artifacts" VALUES('a0d1337c-d3dd-4999-86e7-1aa148f51716','52ecdc0b-30c6-4896-af84-528e02c6638d','acme','busy',NULL,'file.txt','text/plain',4,X'46494C45',1.79818317795820426939e+09);
CREATE TABLE cache (
	tenant_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	value JSON NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id, "key")
);
CREATE TABLE inbox (
	task_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	about VARCHAR, 
	body JSON, 
	delivered BOOLEAN NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (task_id, "key"), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "inbox" VALUES('52ecdc0b-30c6-4896-af84-528e02c6638d','steering:3d8ca76e21ee47fdb47736c8c4a281b2','acme',NULL,'{"kind":"user_message","text":"STEERED"}',1,1.798183177655351162e+09);
CREATE TABLE journal (
	task_id VARCHAR NOT NULL, 
	seq INTEGER NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	type VARCHAR NOT NULL, 
	"key" VARCHAR, 
	identity VARCHAR NOT NULL, 
	reads INTEGER NOT NULL, 
	data JSON NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (task_id, seq)
);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818316679009461401e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":52.2}',1.79818316684226274493e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',3,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":7834.5,"prompt":[{"role":"user","content":"complete"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}',1.79818317477444481844e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":57.0,"retries":0,"cached":false,"artifacts":[{"id":"7e5144ef-aacc-433b-8577-d2b3293473f8","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}',1.79818317484771966934e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',5,'acme','model.replied','model:1','""',2,'{"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":249.2,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":2}}',1.79818317512220478054e+09);
INSERT INTO "journal" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb',6,'acme','task.ended',NULL,'""',0,'{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":8351.7,"stats":{"messages":5}}',1.79818317514181423184e+09);
INSERT INTO "journal" VALUES('2512147f-cfdf-4dfb-89f5-82eb1c8d3950',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818317519448161124e+09);
INSERT INTO "journal" VALUES('2512147f-cfdf-4dfb-89f5-82eb1c8d3950',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":40.6}',1.79818317523512935639e+09);
INSERT INTO "journal" VALUES('2512147f-cfdf-4dfb-89f5-82eb1c8d3950',3,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":20.8,"prompt":[{"role":"user","content":"failed"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}',1.7981831753114202023e+09);
INSERT INTO "journal" VALUES('2512147f-cfdf-4dfb-89f5-82eb1c8d3950',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":11.9,"retries":0,"cached":false,"artifacts":[{"id":"b288e5fa-4aed-43ce-80d3-a7ec9166e64e","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}',1.79818317533112788202e+09);
INSERT INTO "journal" VALUES('2512147f-cfdf-4dfb-89f5-82eb1c8d3950',5,'acme','task.ended',NULL,'""',0,'{"status":"failed","finish_reason":"budget_exhausted","error_class":"budget_exhausted","latency_ms":145.4,"stats":null}',1.79818317533991813656e+09);
INSERT INTO "journal" VALUES('155b47b9-9d24-4e72-a207-211015ed572f',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818317538248062135e+09);
INSERT INTO "journal" VALUES('155b47b9-9d24-4e72-a207-211015ed572f',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":50.4}',1.79818317543288254739e+09);
INSERT INTO "journal" VALUES('155b47b9-9d24-4e72-a207-211015ed572f',3,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":23.2,"prompt":[{"role":"user","content":"approval"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}',1.79818317550630235677e+09);
INSERT INTO "journal" VALUES('155b47b9-9d24-4e72-a207-211015ed572f',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":24.8,"retries":0,"cached":false,"artifacts":[{"id":"c901a553-16b6-4323-b6ea-a0eddbf2f588","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}',1.7981831755590929985e+09);
INSERT INTO "journal" VALUES('155b47b9-9d24-4e72-a207-211015ed572f',5,'acme','model.replied','model:1','""',2,'{"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":16.0,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6}}',1798183175.61052);
INSERT INTO "journal" VALUES('155b47b9-9d24-4e72-a207-211015ed572f',6,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"mail","approval_id":"c8544bfe-0b1e-45fa-b566-abc0aa94bfd4"}',1.79818317563547396659e+09);
INSERT INTO "journal" VALUES('155b47b9-9d24-4e72-a207-211015ed572f',7,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79818317565652847295e+09);
INSERT INTO "journal" VALUES('155b47b9-9d24-4e72-a207-211015ed572f',8,'acme','cancel.requested',NULL,'""',0,'{}',1.79818317573067069058e+09);
INSERT INTO "journal" VALUES('155b47b9-9d24-4e72-a207-211015ed572f',9,'acme','task.ended',NULL,'""',0,'{"status":"cancelled","finish_reason":"cancelled","error_class":null,"latency_ms":348.2,"stats":null}',1.79818317573067069058e+09);
INSERT INTO "journal" VALUES('3f4c42ea-3bc9-4dc5-a434-b7de32adc065',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818317576825594905e+09);
INSERT INTO "journal" VALUES('3f4c42ea-3bc9-4dc5-a434-b7de32adc065',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":96.8}',1.79818317586509847641e+09);
INSERT INTO "journal" VALUES('3f4c42ea-3bc9-4dc5-a434-b7de32adc065',3,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":15.0,"prompt":[{"role":"user","content":"approval"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}',1.79818317592385196689e+09);
INSERT INTO "journal" VALUES('3f4c42ea-3bc9-4dc5-a434-b7de32adc065',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":38.3,"retries":0,"cached":false,"artifacts":[{"id":"fbdd81ea-15c1-4ee5-8e58-a5f59bc8b459","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}',1.7981831759782993794e+09);
INSERT INTO "journal" VALUES('3f4c42ea-3bc9-4dc5-a434-b7de32adc065',5,'acme','model.replied','model:1','""',2,'{"text":"","tool_calls":[{"id":"call_s1_0","name":"mail","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":6.9,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1038,"output_tokens":6}}',1.79818317601968932157e+09);
INSERT INTO "journal" VALUES('3f4c42ea-3bc9-4dc5-a434-b7de32adc065',6,'acme','approval.requested',NULL,'""',0,'{"reason":"confirmation","tool":"mail","approval_id":"d6fd43c0-3d31-4e7c-953f-3946e694fa10"}',1.79818317603817343715e+09);
INSERT INTO "journal" VALUES('3f4c42ea-3bc9-4dc5-a434-b7de32adc065',7,'acme','task.paused',NULL,'""',0,'{"reason":"approval_required"}',1.79818317605948686604e+09);
INSERT INTO "journal" VALUES('0199b5fe-661d-4f89-bd21-375398317828',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818317609247207639e+09);
INSERT INTO "journal" VALUES('0199b5fe-661d-4f89-bd21-375398317828',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":82.9}',1.79818317617541217805e+09);
INSERT INTO "journal" VALUES('0199b5fe-661d-4f89-bd21-375398317828',3,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":20.3,"prompt":[{"role":"user","content":"asking"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}',1.79818317624351429939e+09);
INSERT INTO "journal" VALUES('0199b5fe-661d-4f89-bd21-375398317828',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":33.6,"retries":0,"cached":false,"artifacts":[{"id":"4163de90-7f8d-4784-bbff-15025058d65f","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}',1.79818317631018018717e+09);
INSERT INTO "journal" VALUES('0199b5fe-661d-4f89-bd21-375398317828',5,'acme','model.replied','model:1','""',2,'{"text":"","tool_calls":[{"id":"call_s1_0","name":"ask","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":15.6,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1037,"output_tokens":6}}',1.79818317635161757468e+09);
INSERT INTO "journal" VALUES('0199b5fe-661d-4f89-bd21-375398317828',6,'acme','input.requested',NULL,'""',0,'{"reason":"await_input","tool":null}',1.79818317637882852549e+09);
INSERT INTO "journal" VALUES('0199b5fe-661d-4f89-bd21-375398317828',7,'acme','task.paused',NULL,'""',0,'{"reason":"await_input"}',1.79818317640831375116e+09);
INSERT INTO "journal" VALUES('c51f768f-15b8-482b-ac92-7ad0711e430b',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.7981831764955728054e+09);
INSERT INTO "journal" VALUES('c51f768f-15b8-482b-ac92-7ad0711e430b',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":94.7}',1.79818317659023976327e+09);
INSERT INTO "journal" VALUES('c51f768f-15b8-482b-ac92-7ad0711e430b',3,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"running\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":25.4,"prompt":[{"role":"user","content":"parent"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":11}}',1.79818317668340849871e+09);
INSERT INTO "journal" VALUES('403af6be-4bd9-4ebd-babe-145e0a806009',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818317671549868586e+09);
INSERT INTO "journal" VALUES('c51f768f-15b8-482b-ac92-7ad0711e430b',4,'acme','child.spawned',NULL,'""',0,'{"child_id":"403af6be-4bd9-4ebd-babe-145e0a806009","agent":"lead","tool":null}',1.79818317671549868586e+09);
INSERT INTO "journal" VALUES('c51f768f-15b8-482b-ac92-7ad0711e430b',5,'acme','tool.finished','tool:0','"tasks.spawn 4047589add7d"',1,'{"tool":"tasks.spawn","args":{"query":"running"},"result":{"task_id":"403af6be-4bd9-4ebd-babe-145e0a806009","status":"pending"},"usage":{"tool_calls":1}}',1.79818317671549868586e+09);
INSERT INTO "journal" VALUES('c51f768f-15b8-482b-ac92-7ad0711e430b',6,'acme','model.replied','model:1','""',2,'{"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":5.7,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1056,"output_tokens":6}}',1.79818317679958057401e+09);
INSERT INTO "journal" VALUES('403af6be-4bd9-4ebd-babe-145e0a806009',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":95.5}',1.79818317681098842624e+09);
INSERT INTO "journal" VALUES('403af6be-4bd9-4ebd-babe-145e0a806009',3,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":7.9,"prompt":[{"role":"user","content":"running"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":9}}',1.79818317688331818582e+09);
INSERT INTO "journal" VALUES('c51f768f-15b8-482b-ac92-7ad0711e430b',7,'acme','task.waiting',NULL,'""',0,'{"reason":"children"}',1.79818317690030097955e+09);
INSERT INTO "journal" VALUES('403af6be-4bd9-4ebd-babe-145e0a806009',4,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":43.5,"retries":0,"cached":false,"artifacts":[{"id":"cf96e4ec-1f42-404e-8c4f-8614ece4e735","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}',1.79818317694310688976e+09);
INSERT INTO "journal" VALUES('d9cefd99-7a4d-4761-a0a7-80c443a58b3b',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818317701963114739e+09);
INSERT INTO "journal" VALUES('d9cefd99-7a4d-4761-a0a7-80c443a58b3b',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":53.7}',1.79818317707328295708e+09);
INSERT INTO "journal" VALUES('d9cefd99-7a4d-4761-a0a7-80c443a58b3b',3,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"tasks.spawn","arguments":"{\"query\": \"quick\", \"merge_strategy\": \"human_gated\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":23.0,"prompt":[{"role":"user","content":"gated"}],"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":18}}',1.79818317714250135424e+09);
INSERT INTO "journal" VALUES('793c3e29-02b2-4d5a-a4ae-1aaa38344ce3',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818317718161702154e+09);
INSERT INTO "journal" VALUES('d9cefd99-7a4d-4761-a0a7-80c443a58b3b',4,'acme','child.spawned',NULL,'""',0,'{"child_id":"793c3e29-02b2-4d5a-a4ae-1aaa38344ce3","agent":"lead","tool":null}',1.79818317718161702154e+09);
INSERT INTO "journal" VALUES('d9cefd99-7a4d-4761-a0a7-80c443a58b3b',5,'acme','tool.finished','tool:0','"tasks.spawn 1e0b90afa83b"',1,'{"tool":"tasks.spawn","args":{"query":"quick","merge_strategy":"human_gated"},"result":{"task_id":"793c3e29-02b2-4d5a-a4ae-1aaa38344ce3","status":"pending"},"usage":{"tool_calls":1}}',1.79818317718161702154e+09);
INSERT INTO "journal" VALUES('d9cefd99-7a4d-4761-a0a7-80c443a58b3b',6,'acme','model.replied','model:1','""',2,'{"text":"","tool_calls":[{"id":"call_s1_0","name":"tasks.wait","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":3.8,"prompt":[],"usage":{"turns":1,"model_calls":1,"input_tokens":1065,"output_tokens":6}}',1.79818317726647186279e+09);
INSERT INTO "journal" VALUES('793c3e29-02b2-4d5a-a4ae-1aaa38344ce3',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":140.5}',1.79818317732207512858e+09);
INSERT INTO "journal" VALUES('d9cefd99-7a4d-4761-a0a7-80c443a58b3b',7,'acme','task.waiting',NULL,'""',0,'{"reason":"children"}',1.79818317735914134977e+09);
INSERT INTO "journal" VALUES('793c3e29-02b2-4d5a-a4ae-1aaa38344ce3',3,'acme','model.replied','model:0','""',1,'{"text":"done","tool_calls":[],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":13.3,"prompt":[{"role":"user","content":"quick"}],"usage":{"turns":1,"model_calls":1,"input_tokens":982,"output_tokens":2}}',1.7981831773956065178e+09);
INSERT INTO "journal" VALUES('793c3e29-02b2-4d5a-a4ae-1aaa38344ce3',4,'acme','task.ended',NULL,'""',0,'{"status":"complete","finish_reason":"answer_complete","error_class":null,"latency_ms":231.2,"stats":{"messages":3}}',1.79818317741281747824e+09);
INSERT INTO "journal" VALUES('d9cefd99-7a4d-4761-a0a7-80c443a58b3b',8,'acme','patch.held',NULL,'""',0,'{"patch_id":"a0bff021-5d84-45ab-bfe0-8d5406d1494e","child_id":"793c3e29-02b2-4d5a-a4ae-1aaa38344ce3"}',1.7981831774128184319e+09);
INSERT INTO "journal" VALUES('9d5a8d79-7bb6-4cad-a111-f304cbd69f64',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818317745904612545e+09);
INSERT INTO "journal" VALUES('52ecdc0b-30c6-4896-af84-528e02c6638d',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818317756232881545e+09);
INSERT INTO "journal" VALUES('9d5a8d79-7bb6-4cad-a111-f304cbd69f64',2,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":123.2}',1.79818317758221101754e+09);
INSERT INTO "journal" VALUES('52ecdc0b-30c6-4896-af84-528e02c6638d',2,'acme','steering.received',NULL,'""',0,'{"kind":"user_message","text":"STEERED"}',1.798183177655351162e+09);
INSERT INTO "journal" VALUES('9d5a8d79-7bb6-4cad-a111-f304cbd69f64',3,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"charge","arguments":"{}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":17.0,"prompt":[{"role":"user","content":"charging"}],"usage":{"turns":1,"model_calls":1,"input_tokens":983,"output_tokens":6}}',1.79818317770396924023e+09);
INSERT INTO "journal" VALUES('9c076ad7-4dec-4d64-a2f6-3b238a0431a8',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818317773573565481e+09);
INSERT INTO "journal" VALUES('52ecdc0b-30c6-4896-af84-528e02c6638d',3,'acme','task.started',NULL,'""',0,'{"attempt":1,"latency_ms":204.1}',1.79818317776638627054e+09);
INSERT INTO "journal" VALUES('9d5a8d79-7bb6-4cad-a111-f304cbd69f64',4,'acme','tool.intended','tool:0/intent:0','"charge 44136fa355b3"',1,'{"tool":"charge","args":{},"idempotent":false}',1.79818317783856177326e+09);
INSERT INTO "journal" VALUES('52ecdc0b-30c6-4896-af84-528e02c6638d',4,'acme','inbox.read','inbox:0','""',1,'{"messages":[{"kind":"user_message","text":"STEERED"}]}',1.79818317786457300185e+09);
INSERT INTO "journal" VALUES('52ecdc0b-30c6-4896-af84-528e02c6638d',5,'acme','memory.recalled','model:0/memory','""',1,'{"summary":"","turns":[]}',1.79818317789406204227e+09);
INSERT INTO "journal" VALUES('52ecdc0b-30c6-4896-af84-528e02c6638d',6,'acme','model.replied','model:0','""',1,'{"text":"","tool_calls":[{"id":"call_s0_0","name":"lookup","arguments":"{\"key\": \"k\"}"}],"reasoning":"","model":"any","retries":0,"cached":false,"latency_ms":8.8,"prompt":[{"role":"user","content":"running"},{"role":"user","content":"STEERED"}],"usage":{"turns":1,"model_calls":1,"input_tokens":992,"output_tokens":9}}',1.79818317793140649792e+09);
INSERT INTO "journal" VALUES('52ecdc0b-30c6-4896-af84-528e02c6638d',7,'acme','tool.finished','tool:0','"lookup dd37f6f2c7b4"',1,'{"tool":"lookup","args":{"key":"k"},"result":"value-of-k","latency_ms":26.9,"retries":0,"cached":false,"artifacts":[{"id":"a0d1337c-d3dd-4999-86e7-1aa148f51716","name":"file.txt","type":"text/plain","size":4}],"usage":{"tool_calls":1}}',1.79818317798066258433e+09);
INSERT INTO "journal" VALUES('2731cae7-41df-4433-b5bf-0f1dbaa44442',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818317818243455889e+09);
INSERT INTO "journal" VALUES('e49ef33d-2398-4750-89f1-acc2c5b21c2f',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818317822307658197e+09);
INSERT INTO "journal" VALUES('e49ef33d-2398-4750-89f1-acc2c5b21c2f',2,'acme','pause.requested',NULL,'""',0,'{}',1.7981831782623307705e+09);
INSERT INTO "journal" VALUES('e49ef33d-2398-4750-89f1-acc2c5b21c2f',3,'acme','task.paused',NULL,'""',0,'{"reason":"requested"}',1.7981831782623307705e+09);
INSERT INTO "journal" VALUES('387c7f05-7edb-4bbd-94fb-13cf16db5ca5',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.7981831794145243168e+09);
INSERT INTO "journal" VALUES('669b3306-7890-46ea-8266-cf3aba83ce07',1,'acme','task.submitted',NULL,'""',0,'{"origin_id":null,"queue":"default"}',1.79818317946140098567e+09);
CREATE TABLE model_paces (
	model VARCHAR NOT NULL, 
	requests_at DOUBLE NOT NULL, 
	tokens_at DOUBLE NOT NULL, 
	blocked_until DOUBLE NOT NULL, 
	PRIMARY KEY (model)
);
CREATE TABLE notices (
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	PRIMARY KEY (task_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE patches (
	id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	user_id VARCHAR, 
	owner_id VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	merge_strategy VARCHAR NOT NULL, 
	merge_key VARCHAR, 
	content JSON NOT NULL, 
	spawned_at DOUBLE NOT NULL, 
	created_at DOUBLE NOT NULL, 
	decided_at DOUBLE, 
	PRIMARY KEY (id), 
	CONSTRAINT patches_status CHECK (status IN ('pending', 'applied', 'rejected', 'superseded')), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "patches" VALUES('a0bff021-5d84-45ab-bfe0-8d5406d1494e','793c3e29-02b2-4d5a-a4ae-1aaa38344ce3','acme','d9cefd99-7a4d-4761-a0a7-80c443a58b3b',NULL,'','pending','human_gated',NULL,'{"digest":"done","facts":null,"artifacts":[]}',1.79818317718161702154e+09,1.7981831774128184319e+09,NULL);
CREATE TABLE permits (
	name VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	attempt INTEGER NOT NULL, 
	PRIMARY KEY (name, id)
);
CREATE TABLE questions (
	id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	root_id VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	token VARCHAR, 
	stamp JSON NOT NULL, 
	question JSON NOT NULL, 
	answer JSON, 
	created_at DOUBLE NOT NULL, 
	expires_at DOUBLE, 
	PRIMARY KEY (id), 
	CONSTRAINT questions_status CHECK (status IN ('pending', 'approved', 'denied', 'expired')), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
INSERT INTO "questions" VALUES('c8544bfe-0b1e-45fa-b566-abc0aa94bfd4','155b47b9-9d24-4e72-a207-211015ed572f','acme','155b47b9-9d24-4e72-a207-211015ed572f','155b47b9-9d24-4e72-a207-211015ed572f','expired',NULL,'{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}','{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}',NULL,1.79818317563547396659e+09,NULL);
INSERT INTO "questions" VALUES('d6fd43c0-3d31-4e7c-953f-3946e694fa10','3f4c42ea-3bc9-4dc5-a434-b7de32adc065','acme','3f4c42ea-3bc9-4dc5-a434-b7de32adc065','3f4c42ea-3bc9-4dc5-a434-b7de32adc065','pending',NULL,'{"key":"tool:1/confirmation","identity":"mail 44136fa355b3","reads":2}','{"kind":"approval","reason":"confirmation","tool":"mail","args":{},"detail":null,"payload":null,"expires_in_s":null}',NULL,1.79818317603817343715e+09,NULL);
INSERT INTO "questions" VALUES('0fb17e9f-3a84-4af2-9a49-0e6393fda6b1','0199b5fe-661d-4f89-bd21-375398317828','acme','0199b5fe-661d-4f89-bd21-375398317828','0199b5fe-661d-4f89-bd21-375398317828','pending','rt_q5I89QRf4gAUzCoENVK--VZw7sug7Jmd','{"key":"tool:1/pause:0","identity":"ask 44136fa355b3","reads":2}','{"kind":"pause","reason":"await_input","tool":null,"args":null,"detail":null,"payload":{"question":"Which?"},"expires_in_s":null}',NULL,1.79818317637882852549e+09,NULL);
CREATE TABLE schedules (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	cron VARCHAR NOT NULL, 
	timezone VARCHAR NOT NULL, 
	overlap VARCHAR NOT NULL, 
	job JSON NOT NULL, 
	scopes JSON NOT NULL, 
	secrets BLOB, 
	paused BOOLEAN NOT NULL, 
	next_at DOUBLE, 
	last_task_id VARCHAR, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT schedules_overlap CHECK (overlap IN ('skip', 'queue', 'allow', 'replace')), 
	CONSTRAINT schedules_paused CHECK (NOT paused OR next_at IS NULL)
);
INSERT INTO "schedules" VALUES('f6b9cd8e-90bc-45ec-98b3-452071071bf4','acme','nightly','0 3 29 2 *','UTC','skip','{"agent":"lead","query":"quick"}','["*"]',NULL,0,1835406000.0,NULL,1.79818317938270688053e+09);
CREATE TABLE summaries (
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	summary JSON NOT NULL, 
	through DOUBLE NOT NULL, 
	PRIMARY KEY (tenant_id, session_id, user_id)
);
CREATE TABLE taskloom_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT taskloom_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "taskloom_version" VALUES('0001');
CREATE TABLE tasks (
	id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	user_id VARCHAR, 
	parent_id VARCHAR, 
	root_id VARCHAR NOT NULL, 
	agent VARCHAR NOT NULL, 
	tool VARCHAR, 
	queue VARCHAR NOT NULL, 
	lane VARCHAR NOT NULL, 
	title TEXT NOT NULL, 
	is_turn BOOLEAN NOT NULL, 
	state VARCHAR NOT NULL, 
	unsettled BOOLEAN NOT NULL, 
	control VARCHAR, 
	precedence INTEGER NOT NULL, 
	rank DOUBLE NOT NULL, 
	admissions INTEGER NOT NULL, 
	attempt INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	retries INTEGER NOT NULL, 
	worker_id VARCHAR, 
	claim VARCHAR, 
	last_seq INTEGER NOT NULL, 
	unread INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	descendants INTEGER NOT NULL, 
	artifacts INTEGER NOT NULL, 
	holds INTEGER NOT NULL, 
	held_s DOUBLE NOT NULL, 
	finish_reason VARCHAR, 
	spec JSON NOT NULL, 
	budget JSON NOT NULL, 
	usage JSON NOT NULL, 
	tree_usage JSON NOT NULL, 
	waits JSON, 
	input JSON NOT NULL, 
	llm_context JSON NOT NULL, 
	progress JSON, 
	pause JSON, 
	result JSON, 
	error JSON, 
	secrets BLOB, 
	created_at DOUBLE NOT NULL, 
	ready_at DOUBLE, 
	admitted_at DOUBLE, 
	started_at DOUBLE, 
	held_at DOUBLE, 
	wake_at DOUBLE, 
	deadline_at DOUBLE, 
	ended_at DOUBLE, 
	PRIMARY KEY (id), 
	CONSTRAINT tasks_worker CHECK ((state = 'running') = (worker_id IS NOT NULL)), 
	CONSTRAINT tasks_ended_have_a_reason CHECK ((state IN ('complete', 'failed', 'cancelled')) = (finish_reason IS NOT NULL)), 
	CONSTRAINT tasks_state CHECK (state IN ('scheduled', 'blocked', 'ready', 'admitted', 'running', 'waiting', 'paused', 'complete', 'failed', 'cancelled')), 
	CONSTRAINT tasks_secrets CHECK (unsettled OR secrets IS NULL)
);
INSERT INTO "tasks" VALUES('c9fc8d99-ce1b-48c9-879a-5cf139f3debb','acme','old',NULL,NULL,'c9fc8d99-ce1b-48c9-879a-5cf139f3debb','lead',NULL,'default','default acme lead ','complete',1,'complete',0,NULL,0,1.79818316679009461401e+09,1,1,0,0,NULL,'490718ac-04f4-4f27-99fc-f46257ee632c:0',6,0,0,0,1,0,0.0,'answer_complete','{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"explicit_session":true,"request_digest":"93cbde74ad76afd0751007ca54c81e0c"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":11,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"complete"}','{}',NULL,NULL,'{"answer":"done","output":null,"artifacts":[{"id":"7e5144ef-aacc-433b-8577-d2b3293473f8","name":"file.txt","type":"text/plain","size":4}]}',NULL,NULL,1.79818316679009461401e+09,1.79818316679009461401e+09,1.79818316682980942726e+09,1.79818316684226274493e+09,NULL,NULL,NULL,1.79818317514181423184e+09);
INSERT INTO "tasks" VALUES('2512147f-cfdf-4dfb-89f5-82eb1c8d3950','acme','2512147f-cfdf-4dfb-89f5-82eb1c8d3950',NULL,NULL,'2512147f-cfdf-4dfb-89f5-82eb1c8d3950','lead',NULL,'default','default acme lead ','failed',1,'failed',0,NULL,0,1.79818317519448161124e+09,1,1,0,0,NULL,'490718ac-04f4-4f27-99fc-f46257ee632c:1',5,0,0,0,1,0,0.0,'budget_exhausted','{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"c22ba76f509ab7135aa51e7adb5c80d5"}','{"max_iters":1,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"failed"}','{}',NULL,NULL,'{"answer":"","output":null,"artifacts":[{"id":"b288e5fa-4aed-43ce-80d3-a7ec9166e64e","name":"file.txt","type":"text/plain","size":4}]}','{"code":"budget_exhausted","message":"The task has used all 1 of its model turns. Raise `max_iters` in the agent''s or the job''s budget, or retry the task with a larger `max_iters` to go on from here."}',NULL,1.79818317519448161124e+09,1.79818317519448161124e+09,1.79818317522689270979e+09,1.79818317523512935639e+09,NULL,NULL,NULL,1.79818317533991813656e+09);
INSERT INTO "tasks" VALUES('155b47b9-9d24-4e72-a207-211015ed572f','acme','155b47b9-9d24-4e72-a207-211015ed572f',NULL,NULL,'155b47b9-9d24-4e72-a207-211015ed572f','lead',NULL,'default','default acme lead ','approval',1,'cancelled',0,NULL,0,1.79818317538248062135e+09,1,1,0,0,NULL,'490718ac-04f4-4f27-99fc-f46257ee632c:2',9,0,0,0,1,0,0.0741422176361084,'cancelled','{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"26b9868961f2dea40bd716cb28d9633c"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"approval"}','{}',NULL,NULL,'{"answer":"","output":null,"artifacts":[{"id":"c901a553-16b6-4323-b6ea-a0eddbf2f588","name":"file.txt","type":"text/plain","size":4}]}',NULL,NULL,1.79818317538248062135e+09,1.79818317538248062135e+09,1.79818317541343450543e+09,1.79818317543288254739e+09,NULL,NULL,NULL,1.79818317573067069058e+09);
INSERT INTO "tasks" VALUES('3f4c42ea-3bc9-4dc5-a434-b7de32adc065','acme','3f4c42ea-3bc9-4dc5-a434-b7de32adc065',NULL,NULL,'3f4c42ea-3bc9-4dc5-a434-b7de32adc065','lead',NULL,'default','default acme lead ','approval',1,'paused',1,NULL,0,1.79818317576825594905e+09,1,1,0,0,NULL,'490718ac-04f4-4f27-99fc-f46257ee632c:3',7,0,0,0,1,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"26b9868961f2dea40bd716cb28d9633c"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2021,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}','{}','{"query":"approval"}','{}',NULL,'{"reason":"approval_required","payload":{"approval_id":"d6fd43c0-3d31-4e7c-953f-3946e694fa10","reason":"confirmation","tool":"mail","args":{}},"resume_token":null}',NULL,NULL,X'67414141414142724C686B484F5868735968315045746C4638704F344C70364A6749494473425F30726476746A794F4732586B4C6A316A5964466249736571765A32612D55423931756E5139344D5F766B6E7541446674744B56757841695370546749567A447A61315F3377714A6E4D4F4D6D6E424C593D',1.79818317576825594905e+09,1.79818317576825594905e+09,1.79818317584462523464e+09,1.79818317586509847641e+09,1.79818317605948686604e+09,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('0199b5fe-661d-4f89-bd21-375398317828','acme','0199b5fe-661d-4f89-bd21-375398317828',NULL,NULL,'0199b5fe-661d-4f89-bd21-375398317828','lead',NULL,'default','default acme lead ','asking',1,'paused',1,NULL,0,1.79818317609247207639e+09,1,1,0,0,NULL,'490718ac-04f4-4f27-99fc-f46257ee632c:4',7,0,0,0,1,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"e627c07ab80d0d5eccec2f11609f1710"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2020,"output_tokens":15,"cost_usd":0.0,"cache_hits":0}','{}','{"query":"asking"}','{}',NULL,'{"reason":"await_input","payload":{"question":"Which?"},"resume_token":"rt_q5I89QRf4gAUzCoENVK--VZw7sug7Jmd"}',NULL,NULL,X'67414141414142724C686B494F6E454C3156544F534247323568584F476E6B4D4D52697764634C357A476C5F5F656144513056366850786C773877544144682D7941627A555666357430633973657A4C416F5156534F7752777678525F38506737455961694954316D6D4463773353437250417A67596F3D',1.79818317609247207639e+09,1.79818317609247207639e+09,1.79818317616135430339e+09,1.79818317617541217805e+09,1.79818317640831375116e+09,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('c51f768f-15b8-482b-ac92-7ad0711e430b','acme','c51f768f-15b8-482b-ac92-7ad0711e430b',NULL,NULL,'c51f768f-15b8-482b-ac92-7ad0711e430b','lead',NULL,'default','default acme lead ','parent',1,'waiting',1,NULL,0,1.7981831764955728054e+09,1,1,0,0,NULL,'490718ac-04f4-4f27-99fc-f46257ee632c:5',7,0,0,1,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"0420237be608ea24511907f4ada14021"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2039,"output_tokens":17,"cost_usd":0.0,"cache_hits":0}','{"turns":3,"model_calls":3,"tool_calls":2,"input_tokens":3022,"output_tokens":26,"cost_usd":0.0,"cache_hits":0}','{"children":[{"task_ids":["403af6be-4bd9-4ebd-babe-145e0a806009"]}]}','{"query":"parent"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C686B497A5F6F48314D55797550394879434C376459515A556A4955613736553771384268684B2D594E76527430326E6E44416450736D62505249467A7A67414E5870646253375070687171727A6F53533167667877647A4149647A324569646C3250654F505641647A6E4B55556F3D',1.7981831764955728054e+09,1.7981831764955728054e+09,1.79818317656990504264e+09,1.79818317659023976327e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('403af6be-4bd9-4ebd-babe-145e0a806009','acme','c51f768f-15b8-482b-ac92-7ad0711e430b',NULL,'c51f768f-15b8-482b-ac92-7ad0711e430b','c51f768f-15b8-482b-ac92-7ad0711e430b','lead',NULL,'default','default acme lead ','running',0,'running',1,NULL,0,1.7981831764955728054e+09,1,1,0,0,'490718ac-04f4-4f27-99fc-f46257ee632c','490718ac-04f4-4f27-99fc-f46257ee632c:6',4,0,0,0,1,0,0.0,NULL,'{"ancestors":["c51f768f-15b8-482b-ac92-7ad0711e430b"],"payers":["c51f768f-15b8-482b-ac92-7ad0711e430b"],"cancelled_with":["c51f768f-15b8-482b-ac92-7ad0711e430b"],"scopes":["*"],"max_depth":2,"max_total":50,"retained":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":983,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"running"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C686B497A5F6F48314D55797550394879434C376459515A556A4955613736553771384268684B2D594E76527430326E6E44416450736D62505249467A7A67414E5870646253375070687171727A6F53533167667877647A4149647A324569646C3250654F505641647A6E4B55556F3D',1.79818317671549868586e+09,1.79818317671549868586e+09,1.79818317679573178293e+09,1.79818317681098842624e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('d9cefd99-7a4d-4761-a0a7-80c443a58b3b','acme','d9cefd99-7a4d-4761-a0a7-80c443a58b3b',NULL,NULL,'d9cefd99-7a4d-4761-a0a7-80c443a58b3b','lead',NULL,'default','default acme lead ','gated',1,'waiting',1,NULL,0,1.79818317701963114739e+09,1,1,0,0,NULL,'490718ac-04f4-4f27-99fc-f46257ee632c:7',8,0,0,1,0,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"1d6309d95875b8a262b1983e0537edde"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":2,"model_calls":2,"tool_calls":1,"input_tokens":2047,"output_tokens":24,"cost_usd":0.0,"cache_hits":0}','{"turns":3,"model_calls":3,"tool_calls":1,"input_tokens":3029,"output_tokens":26,"cost_usd":0.0,"cache_hits":0}','{"children":[{"task_ids":["793c3e29-02b2-4d5a-a4ae-1aaa38344ce3"]}]}','{"query":"gated"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C686B4A2D5361725067723439767456482D6F566A305F7530782D5A504755623949495F7564314C5F34706956676D62444472744A595048545946546D4B4D4C543130716C736761576B665066647A5F49384D62466A545062536A306C42567546624E43514A74645232347A704F773D',1.79818317701963114739e+09,1.79818317701963114739e+09,1.79818317706663727759e+09,1.79818317707328295708e+09,1.7981831774128184319e+09,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('793c3e29-02b2-4d5a-a4ae-1aaa38344ce3','acme','d9cefd99-7a4d-4761-a0a7-80c443a58b3b',NULL,'d9cefd99-7a4d-4761-a0a7-80c443a58b3b','d9cefd99-7a4d-4761-a0a7-80c443a58b3b','lead',NULL,'default','default acme lead ','quick',0,'complete',1,NULL,0,1.79818317701963114739e+09,1,1,0,0,NULL,'490718ac-04f4-4f27-99fc-f46257ee632c:8',4,0,0,0,0,1,0.0,'answer_complete','{"ancestors":["d9cefd99-7a4d-4761-a0a7-80c443a58b3b"],"payers":["d9cefd99-7a4d-4761-a0a7-80c443a58b3b"],"cancelled_with":["d9cefd99-7a4d-4761-a0a7-80c443a58b3b"],"gate_id":"793c3e29-02b2-4d5a-a4ae-1aaa38344ce3","scopes":["*"],"max_depth":2,"max_total":50,"merge_strategy":"human_gated","retained":true}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":982,"output_tokens":2,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"quick"}','{}',NULL,NULL,'{"answer":"done","output":null,"artifacts":[]}',NULL,NULL,1.79818317718161702154e+09,1.79818317718161702154e+09,1.79818317728906154626e+09,1.79818317732207512858e+09,1.7981831774128184319e+09,NULL,NULL,1.79818317741281747824e+09);
INSERT INTO "tasks" VALUES('9d5a8d79-7bb6-4cad-a111-f304cbd69f64','acme','9d5a8d79-7bb6-4cad-a111-f304cbd69f64',NULL,NULL,'9d5a8d79-7bb6-4cad-a111-f304cbd69f64','lead',NULL,'default','default acme lead ','charging',1,'running',1,NULL,0,1.79818317745904612545e+09,1,1,0,0,'490718ac-04f4-4f27-99fc-f46257ee632c','490718ac-04f4-4f27-99fc-f46257ee632c:9',4,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"f17e59a74c423565a99cd56857c8cc06"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0}','{"turns":1,"model_calls":1,"tool_calls":0,"input_tokens":983,"output_tokens":6,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"charging"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C686B4A6D646674466C4F634735736D716350516945526B48446B50635259547467695539473854796C746F66594C4D654A436A5F30683569594476415F4A6C727532357147462D5572564142354D59467A4D65594366313347316772735273457533574D6A5968737874615452513D',1.79818317745904612545e+09,1.79818317745904612545e+09,1.79818317755431079864e+09,1.79818317758221101754e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('52ecdc0b-30c6-4896-af84-528e02c6638d','acme','busy',NULL,NULL,'52ecdc0b-30c6-4896-af84-528e02c6638d','single',NULL,'default','default acme single ','running',1,'running',1,NULL,0,1.79818317756232881545e+09,1,1,0,0,'490718ac-04f4-4f27-99fc-f46257ee632c','490718ac-04f4-4f27-99fc-f46257ee632c:10',7,0,0,0,1,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"explicit_session":true,"request_digest":"1900a34fa8cc786e340bf91ce440acab"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":992,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}','{"turns":1,"model_calls":1,"tool_calls":1,"input_tokens":992,"output_tokens":9,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"running","remembers":true}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C686B4A437A54497A6C70377166466D484D47623263485648725A5A67625A4B45384278506E37574C2D512D7459526147504B6D5442716D61346B5576374F5A793762343132494A6732724D68424130413046705254597579447565344C796A54666E52376A32324246784A616A4D3D',1.79818317756232881545e+09,1.79818317756232881545e+09,1.79818317764520335198e+09,1.79818317776638627054e+09,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('9c076ad7-4dec-4d64-a2f6-3b238a0431a8','acme','busy',NULL,NULL,'9c076ad7-4dec-4d64-a2f6-3b238a0431a8','lead',NULL,'default','default acme lead ','quick',1,'blocked',1,NULL,0,1.79818317773573565481e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"explicit_session":true,"request_digest":"46ae4096b13bacd503bf3811b6e24258"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C686B4A514E714778577364724347667368454757416C524F654E32474955423856757551744659635242385A5350597A4143643674596F42776B5851496C72483977385F4B556261664F5251313867725532415662334F55734852773755776C4E64474C55615A4C464F457947343D',1.79818317773573565481e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('2731cae7-41df-4433-b5bf-0f1dbaa44442','acme','2731cae7-41df-4433-b5bf-0f1dbaa44442',NULL,NULL,'2731cae7-41df-4433-b5bf-0f1dbaa44442','single',NULL,'default','default acme single ','quick',1,'ready',1,NULL,0,1.79818317818243455889e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"e8225ba4d965a8ced352ea0475c109d8"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C686B4B335869776A423369662D3947324C68776B6A63395A33725A375A5363726D30566257734E675F6A6D694965652D31486F4B71557446646E4B50764852754C494C304868737839773946474A7574776E764F34577368694B7563443870445071476E766D69724F304A6649413D',1.79818317818243455889e+09,1.79818317818243455889e+09,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('e49ef33d-2398-4750-89f1-acc2c5b21c2f','acme','e49ef33d-2398-4750-89f1-acc2c5b21c2f',NULL,NULL,'e49ef33d-2398-4750-89f1-acc2c5b21c2f','single',NULL,'default','default acme single ','quick',1,'paused',1,'pause',0,1.79818317822307658197e+09,0,0,0,0,NULL,NULL,3,0,0,0,0,1,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"e8225ba4d965a8ced352ea0475c109d8"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"quick"}','{}',NULL,'{"reason":"requested","payload":null,"resume_token":null}',NULL,NULL,X'67414141414142724C686B4B562D48434D6B4E63446B47653057337155387848714E7A55674F79465F466C742D776366474232633462506B5136734F4471726C733445706739506735304B7657446D467A4166657A72353841705265746871465A59536377472D74716B675670665F3739483979516A6B3D',1.79818317822307658197e+09,1.79818317822307658197e+09,NULL,NULL,1.7981831782623307705e+09,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('387c7f05-7edb-4bbd-94fb-13cf16db5ca5','acme','387c7f05-7edb-4bbd-94fb-13cf16db5ca5',NULL,NULL,'387c7f05-7edb-4bbd-94fb-13cf16db5ca5','lead',NULL,'default','default acme lead ','quick',1,'admitted',1,NULL,0,1.7981831794145243168e+09,1,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"request_digest":"8e27d61db95b305935d3dfc605ee32b8"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C686B4C304B4B6B4B636E6B734F71783175387A2D6B4F356E426A62416D6A465232735A7741394E5764373934766B4E6932765A7074706E525F443571466B4B582D525F616C5139354F5A355850356C305857474446307256543456337466464C672D5843596844383438307842673D',1.7981831794145243168e+09,1.7981831794145243168e+09,1.79818317943559432027e+09,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tasks" VALUES('669b3306-7890-46ea-8266-cf3aba83ce07','acme','669b3306-7890-46ea-8266-cf3aba83ce07',NULL,NULL,'669b3306-7890-46ea-8266-cf3aba83ce07','lead',NULL,'default','default acme lead ','quick',1,'scheduled',1,NULL,0,1.79818317946140098567e+09,0,0,0,0,NULL,NULL,1,0,0,0,0,0,0.0,NULL,'{"scopes":["*"],"max_depth":2,"max_total":50,"follow_ups_left":3,"run_at":1798183189.446013,"request_digest":"3cff9b56add5b5ff58cb6c57e8a0dded"}','{"max_iters":8,"hop_budget":null,"token_budget":null,"cost_usd":null,"deadline_s":null}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}','{"turns":0,"model_calls":0,"tool_calls":0,"input_tokens":0,"output_tokens":0,"cost_usd":0.0,"cache_hits":0}',NULL,'{"query":"quick"}','{}',NULL,NULL,NULL,NULL,X'67414141414142724C686B4C4744714A3734706B542D52397548496F4F48487976436C616E6169676655633577623338644F5F3337344234324541774E3968472D6F4C6F6C375F41366233665F6556435A507253346A4D5630684C2D396B38556B64346779554D38753855764E454759427A6836336E733D',1.79818317946140098567e+09,NULL,NULL,NULL,NULL,1.79818318944601297382e+09,NULL,NULL);
CREATE TABLE webhooks (
	id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	tenant_id VARCHAR NOT NULL, 
	session_id VARCHAR NOT NULL, 
	type VARCHAR NOT NULL, 
	url VARCHAR NOT NULL, 
	receiver VARCHAR NOT NULL, 
	body TEXT NOT NULL, 
	callbacks BLOB, 
	status VARCHAR NOT NULL, 
	claim VARCHAR, 
	tries INTEGER NOT NULL, 
	last_error VARCHAR, 
	next_at DOUBLE, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT webhooks_status CHECK (status IN ('pending', 'delivered', 'failed')), 
	FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE
);
CREATE TABLE workers (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	queues JSON NOT NULL, 
	slots INTEGER NOT NULL, 
	started_at DOUBLE NOT NULL, 
	alive_until DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "workers" VALUES('490718ac-04f4-4f27-99fc-f46257ee632c','loom','["default"]',200,1.79818316570698761942e+09,1.79818319201816463476e+09);
CREATE INDEX cache_expiring ON cache (expires_at);
CREATE UNIQUE INDEX journal_steps_happen_once ON journal (task_id, "key") WHERE key IS NOT NULL;
CREATE UNIQUE INDEX schedules_by_name ON schedules (tenant_id, name);
CREATE INDEX schedules_due ON schedules (next_at) WHERE next_at IS NOT NULL;
CREATE INDEX tasks_backlog ON tasks (lane, precedence, rank, created_at) WHERE state = 'ready';
CREATE INDEX tasks_by_agent ON tasks (agent, tenant_id, created_at, id);
CREATE INDEX tasks_by_parent ON tasks (parent_id, tenant_id, created_at, id) WHERE parent_id IS NOT NULL;
CREATE INDEX tasks_by_root ON tasks (root_id, tenant_id, created_at, id) WHERE parent_id IS NOT NULL;
CREATE INDEX tasks_by_session ON tasks (session_id, tenant_id, created_at, id);
CREATE INDEX tasks_by_state ON tasks (state, tenant_id, created_at, id) WHERE state <> 'complete';
CREATE INDEX tasks_deadlines ON tasks (deadline_at) WHERE deadline_at IS NOT NULL;
CREATE INDEX tasks_ended_roots ON tasks (ended_at) WHERE ended_at IS NOT NULL AND parent_id IS NULL;
CREATE INDEX tasks_newest ON tasks (tenant_id, created_at, id);
CREATE UNIQUE INDEX tasks_one_turn_at_a_time ON tasks (tenant_id, session_id) WHERE is_turn AND state IN ('ready', 'admitted', 'running', 'waiting', 'paused');
CREATE INDEX tasks_to_wake ON tasks (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX tasks_turns ON tasks (session_id, tenant_id, started_at) WHERE is_turn;
CREATE INDEX tasks_unsettled ON tasks (session_id, tenant_id) WHERE unsettled;
CREATE INDEX artifacts_by_session ON artifacts (session_id, tenant_id, created_at);
CREATE INDEX ix_artifacts_task_id ON artifacts (task_id);
CREATE INDEX notices_by_session ON notices (session_id, tenant_id);
CREATE UNIQUE INDEX ix_patches_task_id ON patches (task_id);
CREATE INDEX patches_by_session ON patches (session_id, tenant_id, created_at, id);
CREATE INDEX patches_held ON patches (tenant_id, created_at) WHERE status = 'pending';
CREATE INDEX patches_newest ON patches (tenant_id, created_at, id);
CREATE UNIQUE INDEX patches_one_per_key ON patches (session_id, tenant_id, owner_id, merge_key) WHERE status = 'applied' AND merge_strategy = 'replace';
CREATE INDEX ix_questions_task_id ON questions (task_id);
CREATE INDEX questions_by_root ON questions (root_id);
CREATE INDEX questions_by_status ON questions (tenant_id, status, created_at);
CREATE UNIQUE INDEX questions_by_token ON questions (token) WHERE token IS NOT NULL;
CREATE INDEX questions_expiring ON questions (expires_at) WHERE status = 'pending';
CREATE INDEX questions_newest ON questions (tenant_id, created_at, id);
CREATE INDEX ix_webhooks_task_id ON webhooks (task_id);
CREATE INDEX webhooks_due ON webhooks (receiver, next_at) WHERE next_at IS NOT NULL;
CREATE INDEX webhooks_newest ON webhooks (tenant_id, created_at, id);
CREATE INDEX webhooks_pending ON webhooks (session_id, tenant_id) WHERE status = 'pending';
COMMIT;
