@tool
extends RefCounted
## The light probe: reads back a few rays of a Welkin scene, and interpolates between readings.

## The rows of the light probe pass. The first two hold a direction, and an angular radius in w.
enum Row { SUN_DIRECTION, MOON_DIRECTION, SUN, MOON, FOG }

const RAYS_PER_ROW := 16
const MAX_BLEND_S := 0.5

var _viewport: SubViewport
var _from: PackedVector4Array
var _to: PackedVector4Array
var _progress := 1.0
var _blend_s := 0.0
var _age_s := 0.0
var _is_stale := false
var _is_drawing := false
var _request_frame := 0


func _init(viewport: SubViewport = null) -> void:
	_viewport = viewport


## Call once per frame. An edit is probed at once, and a gradual change every [param interval]
## seconds, since readback stalls on the GPU. Returns true if the rows have changed.
func update(delta: float, edited: bool, light_changed: bool, interval: float) -> bool:
	# A minimised window draws nothing, nor does a headless server.
	if _is_drawing and Engine.get_frames_drawn() == _request_frame:
		_is_stale = _is_stale or edited or light_changed
		return false
	var was_blending := _progress < 1.0 or _is_drawing
	if _is_drawing:
		_read_back()
	_progress = minf(_progress + delta / _blend_s, 1.0) if _blend_s > 0.0 else 1.0
	_age_s += delta
	_is_stale = _is_stale or light_changed
	_is_drawing = edited or (_is_stale and _age_s >= interval)
	if _is_drawing:
		_viewport.render_target_update_mode = SubViewport.UPDATE_ONCE
		_blend_s = 0.0 if edited else minf(_age_s, maxf(interval, MAX_BLEND_S))
		_request_frame = Engine.get_frames_drawn()
		_age_s = 0.0
		_is_stale = false
	return was_blending and not _to.is_empty()


func get_row(index: Row) -> Vector4:
	return _from[index].lerp(_to[index], _progress)


## Sets [param light]'s colour and energy from the linear RGB in row [param index].
func apply_to_light(light: Light3D, index: Row) -> void:
	var color := get_row(index)
	var energy := maxf(maxf(color.x, color.y), color.z)
	light.light_energy = energy
	light.visible = energy > 0.001
	if light.visible:
		light.light_color = (Color(color.x, color.y, color.z, energy) / energy).linear_to_srgb()


func _read_back() -> void:
	var floats := _viewport.get_texture().get_image().get_data().to_float32_array()
	var means := PackedVector4Array()
	for index: int in Row.values():
		var sum := Vector4.ZERO
		for offset in range(4 * RAYS_PER_ROW * index, 4 * RAYS_PER_ROW * (index + 1), 4):
			sum += Vector4(floats[offset], floats[offset + 1], floats[offset + 2], floats[offset + 3])
		means.append(sum / RAYS_PER_ROW)
		if not _to.is_empty():
			_from[index] = get_row(index as Row)
	if _to.is_empty():
		_from = means.duplicate()
	_to = means
	_progress = 0.0
